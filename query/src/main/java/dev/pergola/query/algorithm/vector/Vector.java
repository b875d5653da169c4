package dev.pergola.query.algorithm.vector;

import dev.pergola.query.budget.SpareArrays;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers of one width, 0 until they are set. While its space {@linkplain Space#isInMemory is in memory}, threads may
 * share it as they would an array; one thread alone may grow or close it.
 */
public abstract sealed class Vector implements AutoCloseable permits Ints, Longs {
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

    @Nullable
    BlockFile file;

    private final Space space;
    private final Access access;
    private final int width;
    private long size;
    private int capacity;
    private long charged;

    Vector(Space space, Access access, int width) {
        this.space = space;
        this.access = access;
        this.width = width;
    }

    public final long size() {
        return size;
    }

    /** Lengthens the vector, which moves to a file if its budget has no room. */
    public final void grow(long newSize) {
        expect(newSize);
        size = Math.max(size, newSize);
    }

    /** Makes room for the vector to grow to this size. */
    public final void expect(long newSize) {
        if (file == null && newSize > capacity && !growArray(Math.max(newSize, Math.min(MAX_ARRAY, 2L * capacity)))) {
            moveToFile(space.newFile(), space.folder(), 0, newSize);
        }
    }

    /** Takes on the numbers of another vector, which is not shorter. */
    public final void copyFrom(Vector source) {
        grow(source.size);
        for (long i = 0; i < source.size; i++) {
            setBits(i, source.bits(i));
        }
    }

    /** Frees its memory and its file. Closing again does nothing. */
    @Override
    public final void close() {
        BlockFile open = file;
        file = null;
        size = 0;
        replaceArray(0, 0);
        space.forget(this, open != null);
        if (open != null) {
            open.close();
        }
    }

    abstract long bits(long index);

    abstract void setBits(long index, long bits);

    /** Keeps as many numbers as fit. */
    abstract void resizeArray(SpareArrays spares, int length);

    abstract void writeArrayTo(BlockFile target, int count);

    final long bytes() {
        return size * width;
    }

    /** For a file that is not empty. */
    final void sync() throws IOException {
        // So that the file has its whole length, even if its last numbers were never set.
        setBits(size - 1, bits(size - 1));
        Objects.requireNonNull(file).sync();
    }

    /** Makes this empty vector the first bytes of a file, which it closes. */
    final void adopt(FileChannel channel, Path folder, long length) {
        moveToFile(channel, folder, length, length / width);
        size = length / width;
    }

    /** The same for a file that is only read, and which becomes an array if that fits. */
    final void load(FileChannel channel, Path folder, long length) throws IOException {
        if (!growArray(length / width)) {
            adopt(channel, folder, length);
            return;
        }
        size = length / width;
        ByteBuffer buffer = ByteBuffer.allocate(Workspace.BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        try (channel) {
            for (long index = 0; index < size; ) {
                if (channel.read(buffer) < 0) {
                    throw new EOFException();
                }
                for (buffer.flip(); index < size && buffer.remaining() >= width; index++) {
                    setBits(index, width == Long.BYTES ? buffer.getLong() : buffer.getInt());
                }
                buffer.compact();
            }
        }
    }

    private boolean growArray(long least) {
        long length = SpareArrays.roundUp(least);
        boolean fits = length <= MAX_ARRAY && space.tryTake(length * width, access);
        if (fits) {
            space.track(this);
            replaceArray((int) length, length * width);
        }
        return fits;
    }

    private void moveToFile(FileChannel channel, Path folder, long length, long newSize) {
        space.track(this);
        int cacheBytes = space.takeCache(newSize * width, access);
        BlockFile target = new BlockFile(channel, length, folder, cacheBytes, space::check);
        file = target;
        long before = charged;
        charged += space.chargeFor(cacheBytes);
        writeArrayTo(target, (int) size);
        charged = before;
        replaceArray(0, space.chargeFor(cacheBytes));
    }

    private void replaceArray(int length, long nowCharged) {
        long before = charged;
        charged = before + nowCharged;
        resizeArray(space.spares(), length);
        capacity = length;
        charged = nowCharged;
        space.giveBack(before);
    }
}
