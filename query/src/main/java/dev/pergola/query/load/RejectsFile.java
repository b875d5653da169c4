package dev.pergola.query.load;

import dev.pergola.query.format.CellText;
import dev.pergola.query.format.CsvRowWriter;
import dev.pergola.query.load.table.OwnFiles;
import dev.pergola.query.load.table.Row;
import dev.pergola.query.load.table.Source;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.bulk.RejectLog;
import dev.pergola.storage.bulk.RejectLog.Reject;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that an import left out, as CSV: each row's file, line and reason and then its cells, under its table's header.
 * An import ignores the first three columns, so that the file can be corrected and imported in turn.
 */
final class RejectsFile implements AutoCloseable {
    private final ImportRequest request;
    private final Findings findings;
    private final Path given;
    private final RejectLog log;
    private @Nullable Reject next;
    private long rows;

    /** From now on, the findings' rejects come here. */
    RejectsFile(Path given, ImportRequest request, Findings findings, Path scratch) {
        this.given = given;
        this.request = request;
        this.findings = findings;
        Path folder = path().toAbsolutePath().getParent();
        if (Files.isDirectory(path()) || folder == null || !Files.isDirectory(folder)) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "--rejects takes a file in a folder that exists, and " + given + " is none.");
        }
        log = new RejectLog(scratch);
        findings.divertRejects(log);
    }

    /** Replaces the file, also if there is nothing to put in it. A dry run shows the first rejects instead. */
    void write(List<? extends TypedTable> tables) {
        next = log.next();
        try (Writer out = request.dryRun() ? Writer.nullWriter() : Files.newBufferedWriter(path())) {
            CsvRowWriter csv = new CsvRowWriter(out, false);
            for (TypedTable table : tables) {
                InputFile file = table.file;
                if (isNextIn(file)) {
                    csv.write(Stream.concat(OwnFiles.REJECT_COLUMNS.stream(), file.header().cells().stream())
                            .toList());
                    file.read(column -> List.of(), row -> copy(table, row, csv), Source.UNCOUNTED);
                }
            }
        } catch (IOException e) {
            throw DiskErrors.failed("write", given, e);
        } catch (UncheckedIOException e) {
            throw DiskErrors.failed("write", given, Objects.requireNonNull(e.getCause()));
        }
        if (next != null) {
            findings.error(next.place(), "the file changed during the import. Run it again.");
            findings.throwErrors();
        } else if (rows > 0) {
            String count = rows == 1 ? "1 row" : String.format(Locale.ROOT, "%,d rows", rows);
            findings.note(
                    request.dryRun()
                            ? count + " would be rejected."
                            : count + (rows == 1 ? " was" : " were") + " rejected, and written to " + given + ".");
        }
    }

    @Override
    public void close() {
        log.close();
    }

    private Path path() {
        return request.baseFolder().resolve(given);
    }

    private boolean isNextIn(InputFile file) {
        return next != null && Findings.fileOf(next.place()) == file.number();
    }

    private boolean copy(TypedTable table, Row row, CsvRowWriter csv) {
        InputFile file = table.file;
        Set<String> reasons = new LinkedHashSet<>();
        for (; next != null && next.place() == file.place(row.line()); next = log.next()) {
            reasons.add(next.reason());
        }
        if (!reasons.isEmpty()) {
            String reason = String.join(" ", reasons);
            if (rows++ < Findings.MAX_ERRORS && request.dryRun()) {
                file.warn(row.line(), reason);
            }
            List<@Nullable Object> cells =
                    new ArrayList<>(List.of(file.name(), file.table().locate(row.line()), reason));
            for (int cell = 0;
                    cell < Math.max(row.size(), file.header().columns().size());
                    cell++) {
                Object value = table.respelled(row, cell);
                cells.add(value == null ? cell(row, cell) : value);
            }
            csv.write(cells);
        }
        return isNextIn(file);
    }

    /** A number is written as one, so that its minus sign is not taken for the start of a formula. */
    private static @Nullable Object cell(Row row, int cell) {
        if (row.isEmpty(cell) || row.value(cell) != null) {
            return row.isQuoted(cell) ? "" : row.value(cell);
        }
        String text = row.text(cell);
        Number number = NumberText.read(row.chars(), row.from(cell), row.until(cell), DecimalMark.POINT, false);
        return number != null && CellText.of(number).equals(text) ? number : text;
    }
}
