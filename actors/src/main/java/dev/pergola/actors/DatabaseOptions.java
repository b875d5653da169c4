package dev.pergola.actors;

import dev.pergola.storage.model.PageGeometry;
import java.time.Duration;
import org.apache.pekko.actor.ClassicActorSystemProvider;
import org.jspecify.annotations.Nullable;

/** The settings that all users of one open database share. */
public record DatabaseOptions(
        boolean createIfMissing,
        long cacheBytes,
        PageGeometry pageGeometry,
        int maxWaitingCommits,
        int maxRunningQueries,
        Duration idleLimit,
        @Nullable ClassicActorSystemProvider host) {}
