package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.fusesource.leveldbjni.JniDBFactory;
import org.iq80.leveldb.DB;
import org.iq80.leveldb.Options;
import org.iq80.leveldb.WriteBatch;
import org.iq80.leveldb.WriteOptions;

/** What a commit costs in an empty LevelDB alone: one synced batch of four small keys for each edge. It answers no read. */
public final class LevelDbFloor implements Contender {
    @Override
    public Loaded load(Dataset dataset, Path files, Path store) {
        return new Loaded(Duration.ZERO, 0);
    }

    @Override
    public Session open(Dataset dataset, Path store) throws IOException {
        return new Bare(JniDBFactory.factory.open(store.toFile(), new Options().createIfMissing(true)));
    }

    private static final class Bare implements Session {
        private static final byte[] NOTHING = {};

        private final WriteOptions synced = new WriteOptions().sync(true);
        private final DB database;
        private int lastEdge;

        Bare(DB database) {
            this.database = database;
        }

        @Override
        public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            if (!statement.writes()) {
                return;
            }
            try (WriteBatch batch = database.createWriteBatch()) {
                for (Map<?, ?> edge : Statement.edgesIn(parameters)) {
                    int source = field(edge, "a");
                    int target = field(edge, "b");
                    int id = ++lastEdge;
                    batch.put(bytes('E', id), bytes('R', source, target, field(edge, "weight")));
                    batch.put(bytes('O', source, target, id), NOTHING);
                    batch.put(bytes('I', target, source, id), NOTHING);
                    batch.put(bytes('L', id), NOTHING);
                }
                database.write(batch, synced);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() throws IOException {
            database.close();
        }

        private static int field(Map<?, ?> edge, String name) {
            return Objects.requireNonNull(edge.get(name)).hashCode();
        }

        private static byte[] bytes(char prefix, int... numbers) {
            ByteBuffer buffer =
                    ByteBuffer.allocate(1 + Integer.BYTES * numbers.length).put((byte) prefix);
            buffer.asIntBuffer().put(numbers);
            return buffer.array();
        }
    }
}
