package dev.pergola.storage.keyspace.rocksdb;

import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.lsm.Cursor;
import dev.pergola.storage.keyspace.lsm.NativeStore;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rocksdb.FlushOptions;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** An open RocksDB. */
final class RocksDbStore implements NativeStore {
    private static final ReadOptions CHECKSUMMED = new ReadOptions().setVerifyChecksums(true);
    private static final WriteOptions SYNCED = new WriteOptions().setSync(true);
    private static final FlushOptions AWAITED = new FlushOptions().setWaitForFlush(true);

    private final RocksDB db;

    private RocksDbStore(RocksDB db) {
        this.db = db;
    }

    static NativeStore open(Path folder) throws IOException {
        try {
            return new RocksDbStore(RocksDB.open(RocksDbSettings.EXISTING, folder.toString()));
        } catch (RocksDBException e) {
            throw RocksDbSettings.failure(e);
        }
    }

    @Override
    public void write(KeyBatch batch) throws IOException {
        try (WriteBatch translated = new WriteBatch()) {
            for (int i = 0; i < batch.size(); i++) {
                byte[] value = batch.value(i);
                if (value == null) {
                    translated.delete(batch.key(i));
                } else {
                    translated.put(batch.key(i), value);
                }
            }
            db.write(SYNCED, translated);
        } catch (RocksDBException e) {
            throw RocksDbSettings.failure(e);
        }
    }

    @Override
    public Cursor newCursor() {
        return new IteratorCursor(db.newIterator(CHECKSUMMED));
    }

    @Override
    public void flush() throws IOException {
        try {
            db.flush(AWAITED);
        } catch (RocksDBException e) {
            throw RocksDbSettings.failure(e);
        }
    }

    @Override
    public void compact() throws IOException {
        try {
            db.compactRange();
        } catch (RocksDBException e) {
            throw RocksDbSettings.failure(e);
        }
    }

    @Override
    public void verifyTables() throws IOException {
        try {
            db.verifyChecksum();
        } catch (RocksDBException e) {
            throw RocksDbSettings.failure(e);
        }
    }

    @Override
    public void delete() {
        db.close();
    }

    /** It stops at a damaged block as if the keys ended there, and forgets the error at the next seek. */
    private record IteratorCursor(RocksIterator iterator) implements Cursor {
        @Override
        public byte @Nullable [] seek(byte[] target) {
            iterator.seek(target);
            return key();
        }

        @Override
        public byte @Nullable [] next() {
            iterator.next();
            return key();
        }

        @Override
        public byte[] value() {
            return iterator.value();
        }

        @Override
        public void checkStatus() throws IOException {
            try {
                iterator.status();
            } catch (RocksDBException e) {
                throw RocksDbSettings.failure(e);
            }
        }

        @Override
        public void delete() {
            iterator.close();
        }

        private byte @Nullable [] key() {
            return iterator.isValid() ? iterator.key() : null;
        }
    }
}
