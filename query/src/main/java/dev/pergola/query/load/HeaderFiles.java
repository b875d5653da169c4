package dev.pergola.query.load;

import dev.pergola.query.load.Sources.Given;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.CsvTable;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.UnreadableTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The headers that stand in files of their own, as neo4j-admin takes them: {@code movies-header.csv}, which has no rows,
 * heads {@code movies.csv} and {@code movies-part1.csv}.
 */
final class HeaderFiles {
    /** A header, and the name that it shares with its files. */
    record Heading(Given file, String stem, CsvTable table) {}

    private static final Pattern HEADER = Pattern.compile("(?i)(.+)[-_.]header\\.[ct]sv");
    private static final Pattern PART = Pattern.compile("(?i)(.+?)([-_.](part[-_]?)?\\d+)?\\.[ct]sv");

    private final Map<Given, Heading> headings = new HashMap<>();
    private final Set<Given> used = new HashSet<>();

    HeaderFiles(List<Given> files, ImportRequest request) {
        Map<String, Heading> byStem = new HashMap<>();
        for (Given file : files) {
            Matcher name = HEADER.matcher(file.source().unpackedName());
            CsvTable table = name.matches() ? bareHeader(file, request) : null;
            if (table != null) {
                byStem.put(file.naming() + name.group(1), new Heading(file, name.group(1), table));
            }
        }
        for (Given file : files) {
            Matcher name = PART.matcher(file.source().unpackedName());
            Heading heading = !name.matches()
                    ? null
                    : byStem.getOrDefault(
                            file.naming() + file.source().stem(), byStem.get(file.naming() + name.group(1)));
            if (heading != null) {
                headings.put(file, heading);
                used.add(heading.file());
            }
        }
    }

    /** Whether the file heads others. */
    boolean isHeader(Given file) {
        return used.contains(file);
    }

    @Nullable
    Heading over(Given file) {
        return headings.get(file);
    }

    private static @Nullable CsvTable bareHeader(Given file, ImportRequest request) {
        try {
            CsvTable table = CsvTable.open(
                    file.source(), request.delimiter(), file.wanted(Contents.ELEMENTS), request.keyColumns());
            boolean[] hasRows = {false};
            table.read(
                    row -> {
                        hasRows[0] = true;
                        return false;
                    },
                    Source.UNCOUNTED);
            return hasRows[0] ? null : table;
        } catch (UnreadableTable reportedWhenItIsOpenedAlone) {
            return null;
        }
    }
}
