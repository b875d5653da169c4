package dev.pergola.cli.shell;

import dev.pergola.query.syntax.ScriptText;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor whether Enter runs the input or starts another line, and which word the cursor is in. */
final class InputParser implements Parser {
    /** The part of a name before the cursor. */
    private record Word(
            @Override String line,
            @Override int cursor,
            @Override String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate.chars().allMatch(Character::isUnicodeIdentifierPart)
                    ? candidate
                    : "`" + candidate.toString().replace("`", "``") + "`";
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE
                && !Dialogue.isCommand(line)
                && ScriptText.ending(line) == ScriptText.Ending.OPEN) {
            throw new EOFError(-1, -1, "The statement has no semicolon yet.");
        }
        int end = Math.min(cursor, line.length());
        int start = end;
        while (start > 0 && Character.isUnicodeIdentifierPart(line.charAt(start - 1))) {
            start--;
        }
        return new Word(line, end, line.substring(start, end));
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }
}
