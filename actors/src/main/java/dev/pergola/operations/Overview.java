package dev.pergola.operations;

import java.util.List;
import java.util.Map;

/**
 * What a database holds and does.
 *
 * @param tableRows the number of rows in each table
 * @param cacheBytes what cached pages take of their limit
 * @param changeBytes what the changes that are not yet folded into pages take of it
 */
public record Overview(
        List<GraphOverview> graphs,
        Map<String, Long> tableRows,
        long diskBytes,
        long cacheBytes,
        long changeBytes,
        long cacheLimitBytes,
        Activity activity,
        List<JobStatus> jobs) {}
