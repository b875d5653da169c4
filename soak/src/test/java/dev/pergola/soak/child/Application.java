package dev.pergola.soak.child;

import dev.pergola.Backups;
import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A user of the public API, for {@link ObservedProcessTest}. It prints a line after each acknowledgement. */
public final class Application {
    static final int COMMITS = 10;

    private Application() {}

    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[1]);
        try (Pergola db = Pergola.open(root.resolve("db"))) {
            attempt("created", () -> db.execute("INSERT (:N)"));
            if (arguments[0].equals("commit")) {
                commitAndBackUp(db, root);
            } else {
                fillTheDisk(db, root);
            }
        }
        System.out.println("closed");
    }

    private static void commitAndBackUp(Pergola db, Path root) {
        for (int i = 0; i < COMMITS / 2; i++) {
            attempt("commit", () -> db.execute("INSERT (:N)"));
            attempt("commit", () -> db.execute("START TRANSACTION; MATCH (n:N) SET n.x = 1; INSERT (:N); COMMIT"));
        }
        attempt("compact", () -> db.operations().compact());
        attempt("backup", () -> db.operations().backup(root.resolve("backup")));
        attempt("restore", () -> Backups.restore(root.resolve("backup"), root.resolve("restored")));
    }

    private static void fillTheDisk(Pergola db, Path root) throws IOException {
        Path filler =
                Files.write(root.resolve("filler"), new byte[(int) root.toFile().getUsableSpace() - (1 << 20)]);
        for (int round = 0; round < 2; round++) {
            attempt("write", () -> db.execute("INSERT (:N)"));
            attempt("index", () -> db.execute("CREATE INDEX x ON VERTEX N (x)"));
            attempt("repair", () -> db.operations().repair());
            attempt("backup", () -> db.operations().backup(root.resolve("backup")));
            System.out.println(
                    "read " + db.execute("MATCH (n:N) RETURN count(n)").single().getLong(0));
            System.out.println("clean " + db.operations().check().isClean());
            Files.deleteIfExists(filler);
        }
    }

    private static void attempt(String name, Runnable action) {
        try {
            action.run();
            System.out.println(name);
        } catch (PergolaException e) {
            System.out.println(name + " " + e.code());
        }
    }
}
