package dev.pergola.operations;

import java.util.List;
import java.util.Map;

/**
 * What a database holds and does.
 *
 * @param tableRows the number of rows in each table
 * @param cacheBytes what cached pages take of their limit
 */
public record Overview(
        List<GraphOverview> graphs,
        Map<String, Long> tableRows,
        long diskBytes,
        long cacheBytes,
        long cacheLimitBytes,
        Activity activity,
        List<JobStatus> jobs) {}
