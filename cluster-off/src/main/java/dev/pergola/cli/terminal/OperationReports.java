package dev.pergola.cli.terminal;

import dev.pergola.operations.DiskUse;
import dev.pergola.operations.RepairSummary;
import dev.pergola.storage.backup.BackupSummary;
import dev.pergola.storage.check.CheckReport;
import dev.pergola.storage.folder.DatabaseFolder;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Says in words what a check, a backup or maintenance did. These are the commands' results. */
public final class OperationReports {
    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;

    private OperationReports() {}

    public static void checked(Map<String, CheckReport> graphs, Console console) {
        if (graphs.isEmpty()) {
            line("No damage. The database has no graphs.", console);
        }
        graphs.forEach((name, report) -> {
            String size = name.equals(DatabaseFolder.TABLES)
                    ? Reports.count(report.vertices(), "row", "rows")
                    : Reports.elements(report.vertices(), report.edges());
            line(name + ": " + (report.isClean() ? size + ", no damage." : "damaged."), console);
            new TreeMap<>(report.damage()).forEach((kind, count) -> {
                String cure = kind.repairable() ? "a repair mends this" : "a repair cannot mend this";
                line("  " + kind.text() + ", " + Reports.count(count, "time", "times") + "; " + cure + ":", console);
                report.examplesOf(kind).forEach(example -> line("    " + example, console));
            });
        });
    }

    public static void repaired(List<RepairSummary> repairs, Console console) {
        if (repairs.isEmpty()) {
            line("Nothing to repair. The database has no graphs.", console);
        }
        for (RepairSummary repair : repairs) {
            line(
                    repair.graph() + ": examined " + Reports.count(repair.examined(), "key", "keys") + ", and mended "
                            + Reports.count(repair.mended(), "fault", "faults") + ".",
                    console);
        }
    }

    public static void rewritten(String verb, DiskUse use, Console console) {
        line(
                verb + ". The folder held " + size(use.bytesBefore()) + ", and holds " + size(use.bytesAfter()) + ".",
                console);
    }

    public static void backup(String verb, BackupSummary backup, Console console) {
        boolean tables = backup.graphs().contains(DatabaseFolder.TABLES);
        line(
                verb + " " + Reports.count(backup.graphs().size() - (tables ? 1 : 0), "graph", "graphs")
                        + (tables ? " and the tables" : "") + " as of "
                        + backup.taken().truncatedTo(ChronoUnit.SECONDS) + ": "
                        + Reports.count(backup.keys(), "key", "keys") + " in " + size(backup.bytes()) + ".",
                console);
    }

    static String size(long bytes) {
        return bytes < MIB
                ? String.format(Locale.ROOT, "%.1f KiB", (double) bytes / KIB)
                : String.format(Locale.ROOT, "%,.1f MiB", (double) bytes / MIB);
    }

    static void line(String text, Console console) {
        console.print(ControlCharacters.escapeInCell(text) + "\n");
    }
}
