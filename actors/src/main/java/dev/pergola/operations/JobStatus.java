package dev.pergola.operations;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job's record.
 *
 * @param kind such as {@code algorithms} or {@code repair}
 * @param stage a few words on what it is doing, or last did
 * @param fraction how much of that stage is done, or {@link Progress#UNKNOWN}
 * @param checkpoints how many it has passed
 * @param result what it has found or done so far, as plain values; the keys depend on its kind
 * @param errorCode with the message, why it failed; null in any other state
 */
public record JobStatus(
        String id,
        String kind,
        String graph,
        JobState state,
        String stage,
        double fraction,
        long checkpoints,
        Map<String, Object> result,
        @Nullable String errorCode,
        @Nullable String errorMessage) {
    /** Only now is everything that the job publishes in place. */
    public boolean isComplete() {
        return state == JobState.DONE;
    }

    /** The status as JSON values, under the names of its parts. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("id", id);
        map.put("kind", kind);
        map.put("graph", graph);
        map.put("state", state.text());
        map.put("stage", stage);
        map.put("fraction", fraction);
        map.put("checkpoints", checkpoints);
        map.put("result", result);
        if (errorCode != null && errorMessage != null) {
            map.put("errorCode", errorCode);
            map.put("errorMessage", errorMessage);
        }
        return map;
    }
}
