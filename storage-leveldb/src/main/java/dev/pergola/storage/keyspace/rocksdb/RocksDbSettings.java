package dev.pergola.storage.keyspace.rocksdb;

import dev.pergola.storage.keyspace.lsm.GuardedEngine;
import java.io.IOException;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.ChecksumType;
import org.rocksdb.CompressionType;
import org.rocksdb.EnvOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;
import org.rocksdb.WALRecoveryMode;

/** RocksDB set up to behave as LevelDB does, for the life of the process, so that the same guards fit. */
final class RocksDbSettings {
    private static final Cache BLOCKS = new LRUCache(GuardedEngine.BLOCK_CACHE_BYTES);

    static final Options EXISTING = common();
    static final Options NEW = common().setCreateIfMissing(true).setErrorIfExists(true);
    static final EnvOptions FILES = new EnvOptions().setAllowFallocate(false);

    private RocksDbSettings() {}

    /** A failure, worded as LevelDB words it. */
    static IOException failure(RocksDBException cause) {
        Status status = cause.getStatus();
        boolean damage = status != null && status.getCode() == Status.Code.Corruption;
        return new IOException((damage ? "Corruption: " : "") + cause.getMessage(), cause);
    }

    private static Options common() {
        return new Options()
                .setParanoidChecks(true)
                // A torn tail has been cut off by now. The default would drop all that follows any damage.
                .setWalRecoveryMode(WALRecoveryMode.AbsoluteConsistency)
                .setMaxBgErrorResumeCount(0)
                .setWriteBufferSize(GuardedEngine.WRITE_BUFFER_BYTES)
                // Small tables and levels keep a compaction within the room that the free-space check leaves.
                .setTargetFileSizeBase(4 << 20)
                .setMaxBytesForLevelBase(32 << 20)
                .setMaxCompactionBytes(100 << 20)
                .setAllowFAllocate(false)
                .setMaxOpenFiles(1000)
                .setMaxFileOpeningThreads(1)
                .setCompressionType(CompressionType.SNAPPY_COMPRESSION)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(2)
                .setStatsDumpPeriodSec(0)
                .setStatsPersistPeriodSec(0)
                .setTableFormatConfig(new BlockBasedTableConfig()
                        .setFormatVersion(RocksDbEngine.TABLE_VERSION)
                        .setChecksumType(ChecksumType.kCRC32c)
                        .setBlockCache(BLOCKS));
    }
}
