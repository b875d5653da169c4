package dev.pergola.query.load.document;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.UnreadableTable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Parses an XML file without its document type, so that it can neither define entities nor name other files. */
final class XmlText {
    private static final Pattern DECLARED_ENCODING =
            Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)[\"']");
    private static final int DECLARATION_BYTES = 256;

    /** Makes something of the text. */
    interface Reading<T> {
        T from(XMLStreamReader xml, BoundedText text) throws XMLStreamException;
    }

    private XmlText() {}

    /** Every fault is an {@link UnreadableTable}. */
    static <T> T read(Source given, LongConsumer moreBytesRead, Reading<T> reading) {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        Source source = asDeclared(given);
        try (BoundedText text = new BoundedText(source.text(moreBytesRead))) {
            return reading.from(factory.createXMLStreamReader(text), text);
        } catch (XMLStreamException e) {
            if (e.getNestedException() instanceof IOException cause) {
                throw source.unreadable(cause);
            }
            String problem = String.valueOf(e.getMessage()).replaceFirst("(?s)\\s+at \\[row,col.*", "");
            throw new UnreadableTable(
                    e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNumber()),
                    "this is not well-formed XML: " + problem + "."
                            + (problem.contains("NULL") ? " If it is UTF-16, name that with --encoding." : ""),
                    e);
        } catch (IOException e) {
            throw source.unreadable(e);
        }
    }

    /** The file's own word counts unless the request names an encoding. One that reads as ASCII is not UTF-16. */
    private static Source asDeclared(Source source) {
        String start = source.start(DECLARATION_BYTES);
        if (start.isBlank()) {
            throw UnreadableTable.empty();
        }
        Matcher declared = DECLARED_ENCODING.matcher(start);
        if (!source.encoding().equals(StandardCharsets.UTF_8)
                || !declared.lookingAt()
                || declared.group(1).toUpperCase(Locale.ROOT).startsWith("UTF")) {
            return source;
        } else if (!Charset.isSupported(declared.group(1))) {
            throw new UnreadableTable(
                    1, "the encoding " + declared.group(1) + " is unknown. Name one with --encoding.");
        }
        return new Source(source.name(), source.fileName(), source.path(), Charset.forName(declared.group(1)));
    }
}
