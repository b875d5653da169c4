package dev.pergola.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;

/** Unlike {@code System.out}, this reports a failed write, and an interrupt ends one that waits on a full pipe. */
final class StandardOutput extends OutputStream {
    private final FileChannel channel = new FileOutputStream(FileDescriptor.out).getChannel();

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length);
        try {
            while (rest.hasRemaining()) {
                channel.write(rest);
            }
        } catch (ClosedChannelException e) {
            throw e;
        } catch (IOException e) {
            if (isPipe()) {
                throw new Console.OutputClosed(e);
            }
            throw e;
        }
    }

    /** The failure's own message is in the user's language, so it cannot tell a closed pipe from a full disk. */
    private boolean isPipe() {
        try {
            return channel.position() < 0;
        } catch (IOException e) {
            return true;
        }
    }
}
