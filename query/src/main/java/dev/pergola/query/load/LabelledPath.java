package dev.pergola.query.load;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An argument of the form {@code [Label[:Label]...=]FILE}. */
record LabelledPath(List<String> labels, Path path) {

    /** An equals sign belongs to the path if a slash comes before it, or if the whole argument names a file. */
    static LabelledPath parse(String argument) {
        try {
            int equals = argument.indexOf('=');
            if (equals < 0 || argument.lastIndexOf('/', equals) >= 0 || Files.isRegularFile(Path.of(argument))) {
                return new LabelledPath(List.of(), Path.of(argument));
            }
            List<String> labels = Stream.of(argument.substring(0, equals).split(":", -1))
                    .map(String::strip)
                    .toList();
            if (labels.contains("") || equals == argument.length() - 1) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT, argument + " lacks a label or a file. Write Label=FILE, or FILE.");
            }
            return new LabelledPath(labels, Path.of(argument.substring(equals + 1)));
        } catch (InvalidPathException e) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, argument + " is not a path: " + e.getReason(), e);
        }
    }
}
