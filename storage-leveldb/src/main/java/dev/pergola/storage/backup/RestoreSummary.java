package dev.pergola.storage.backup;

import dev.pergola.storage.check.CheckReport;
import java.util.Map;

/** What was restored, and what the check of each graph found. */
public record RestoreSummary(BackupSummary backup, Map<String, CheckReport> checks) {}
