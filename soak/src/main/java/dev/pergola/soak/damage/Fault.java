package dev.pergola.soak.damage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * One thing done to one file.
 *
 * @param file relative to the database's folder
 * @param position the bit that is flipped, or the length that is left
 */
record Fault(Kind kind, Path file, long position) {
    enum Kind {
        FLIP,
        TRUNCATION,
        DELETION
    }

    /** Half of the faults fall evenly on the files, and half evenly on their bytes. */
    static Fault choose(Path database, Random random) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(database)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
        Path file = random.nextBoolean() ? files.get(random.nextInt(files.size())) : holding(files, random);
        long size = Files.size(file);
        int draw = random.nextInt(10);
        Path name = database.relativize(file);
        if (size == 0 || draw < 2) {
            return new Fault(Kind.DELETION, name, 0);
        }
        return draw < 4
                ? new Fault(Kind.TRUNCATION, name, random.nextLong(size))
                : new Fault(Kind.FLIP, name, random.nextLong(size * Byte.SIZE));
    }

    void applyTo(Path database) throws IOException {
        Path target = database.resolve(file);
        byte[] bytes = Files.readAllBytes(target);
        switch (kind) {
            case DELETION -> Files.delete(target);
            case TRUNCATION -> Files.write(target, Arrays.copyOf(bytes, (int) position));
            case FLIP -> {
                bytes[(int) (position / Byte.SIZE)] ^= (byte) (1 << (position % Byte.SIZE));
                Files.write(target, bytes);
            }
        }
    }

    /** The file's name without its numbers, such as {@code graphs/N/N.sst}. */
    String kindOfFile() {
        return file.toString().replaceAll("[0-9]+", "N");
    }

    private static Path holding(List<Path> files, Random random) {
        long left = random.nextLong(
                files.stream().mapToLong(file -> file.toFile().length()).sum());
        int at = 0;
        while ((left -= files.get(at).toFile().length()) >= 0) {
            at++;
        }
        return files.get(at);
    }
}
