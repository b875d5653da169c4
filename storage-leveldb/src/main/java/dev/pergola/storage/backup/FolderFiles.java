package dev.pergola.storage.backup;

import dev.pergola.storage.disk.FreeSpace;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Files in a folder, each synced as it is closed.
 *
 * @param storeBytesOnDisk the size of a live database on the same disk, which must keep the room that it needs
 */
record FolderFiles(Path folder, long storeBytesOnDisk) implements BackupFiles {
    @Override
    public OutputStream create(String name) throws IOException {
        FileOutputStream file = new FileOutputStream(folder.resolve(name).toFile());
        return new FilterOutputStream(file) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                FreeSpace.requireToWrite(folder, storeBytesOnDisk, length);
                file.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                try (file) {
                    file.getFD().sync();
                }
            }
        };
    }
}
