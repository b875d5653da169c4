package dev.pergola.storage.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** The file that makes a folder a database, and says which format and engine wrote it. */
public final class FormatMarker {
    static final String FILE = "pergola.format";

    /** The marker's name until the rest of a new database is in place. */
    static final String STAGED_FILE = "pergola.format.new";

    /** The format that this release writes. */
    public static final String VERSION = "1";

    /** Every later format keeps the first line, so that this release can name it. */
    private static final Pattern VERSION_LINE = Pattern.compile("pergola format ([0-9]{1,9})\n");

    private static final Pattern ENGINE_LINE = Pattern.compile("engine ([a-z0-9]{1,40})\n");

    /** Tells a damaged version or engine from an unknown one. A marker may lack it. */
    private static final Pattern CHECKSUM_LINE = Pattern.compile("checksum [0-9a-f]{8}\n\\z");

    private FormatMarker() {}

    static void stage(Path folder, Engine engine) throws IOException {
        String text = "pergola format " + VERSION + "\nengine " + engine.name() + "\n";
        DurableFiles.write(folder.resolve(STAGED_FILE), withChecksum(text).getBytes(ISO_8859_1));
        DurableFiles.syncFolder(folder);
    }

    static void publish(Path folder) throws IOException {
        DurableFiles.rename(folder.resolve(STAGED_FILE), folder.resolve(FILE));
    }

    /** The engine that the marker names. */
    static Engine read(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        String whole = new String(Files.readAllBytes(file), ISO_8859_1);
        String text = CHECKSUM_LINE.matcher(whole).replaceFirst("");
        Matcher version = VERSION_LINE.matcher(text);
        if (!version.lookingAt() || !(whole.equals(text) || whole.equals(withChecksum(text)))) {
            throw DiskErrors.corrupt(file, "is damaged");
        }
        if (!version.group(1).equals(VERSION)) {
            throw unsupported(folder, "format " + version.group(1), "format " + VERSION);
        }
        Matcher engine = ENGINE_LINE.matcher(text.substring(version.end()));
        if (!engine.matches()) {
            throw DiskErrors.corrupt(file, "is damaged");
        }
        Engine found = Engines.find(engine.group(1));
        if (found == null) {
            throw unsupported(folder, "the engine " + engine.group(1), Engines.names());
        }
        return found;
    }

    private static String withChecksum(String text) {
        CRC32C crc = new CRC32C();
        crc.update(text.getBytes(ISO_8859_1));
        return text + "checksum " + HexFormat.of().toHexDigits((int) crc.getValue()) + "\n";
    }

    private static CodedException unsupported(Path folder, String found, String known) {
        return new CodedException(
                ErrorCode.UNSUPPORTED_FORMAT,
                folder + " uses " + found + ", and this release of Pergola reads only " + known
                        + ". Open it with the release that wrote it, or a newer one.");
    }
}
