package dev.pergola.query.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class GraphMlImportTest extends ImportFixture {

    @Test
    void readsTinkerPopsLabelsWithTypesAndDefaults() {
        String text = """
                <key id='d0' for='node' attr.name='labelV' attr.type='string'/>
                <key id='d1' for='edge' attr.name='labelE' attr.type='string'><default>KNOWS</default></key>
                <key id='d2' for='node' attr.name='label' attr.type='string'/>
                <key id='d3' for='all' attr.name='w' attr.type='double'><default>1</default></key>
                <key id='d4' for='edge' attr.name='ok' attr.type='boolean'/>
                <graph edgedefault='directed'>
                <edge id='e' source='1' target='2'><data key='d3'>
                  2.5 </data><data key='d4'>True</data></edge>
                <edge id='e' source='2' target='1'><data key='d1'>LIKES</data></edge>
                <node id='1'><data key='d0'>Person::Admin</data><data key='d2'> A &amp; <![CDATA[<B>]]></data></node>
                <node id='2'/>
                </graph>""";
        assertThat(imports.show(graphMl(text))).isEqualTo("""
                Person:Admin {id=1, label= A & <B>, w=1.0}
                Node {id=2, w=1.0}
                1 KNOWS 2 {id=e, ok=true, w=2.5}
                2 LIKES 1 {id=e, w=1.0}
                """);
    }

    @Test
    void readsNeo4jsLabelsAndLists() {
        String text = """
                <key id='born' for='node' attr.name='born'/><key id='label' for='edge' attr.name='label'/>
                <key id='roles' for='edge' attr.name='roles' attr.type='string' attr.list='string'/>
                <graph><node id='n0' labels=':Person:Actor'><data key='labels'>:Person:Actor</data><data key='born'>1964</data></node>
                <node id='n1' labels=':Movie'/>
                <edge source='n0' target='n1' label='ACTED_IN'><data key='label'>ACTED_IN</data><data key='roles'>["Neo"]</data></edge>
                </graph>""";
        assertThat(imports.show(graphMl(text)))
                .isEqualTo("Person:Actor {born=1964, id=n0}\nMovie {id=n1}\nn0 ACTED_IN n1 {roles=[Neo]}\n");
    }

    @Test
    void readsOnePropertyFromKeysOfSeveralTypes() {
        String text = """
                <key id='a' attr.name='v' attr.type='long'/><key id='b' attr.name='v' attr.type='string'/><graph>
                <node id='1'><data key='a'>1</data></node><node id='2'><data key='b'>x</data></node>%s</graph>""";
        assertThat(imports.show(graphMl(text.replace("%s", "")))).isEqualTo("Node {id=1, v=1}\nNode {id=2, v=x}\n");
        assertThat(imports.refusal(graphMl(
                        text.replace("%s", "\n<node id='3'><data key='a'>1</data><data key='b'>x</data></node>"))))
                .contains("line 3: one property is given twice");
    }

    @Test
    void saysWhatItLeavesOut() {
        String text = """
                <graph edgedefault='undirected'><data key='title'>T</data>
                <node id='a'><port name='p'/><data key='shape'><Box/></data>
                <graph><node id='b'><port name='q'/></node></graph></node>
                <edge source='a' target='b' sourceport='p'/><hyperedge><endpoint node='a'/></hyperedge></graph>""";
        assertThat(imports.show(graphMl(text)))
                .startsWith("Node {id=a}\nNode {id=b}\na g b {}\n")
                .contains("line 1: the file calls its edges undirected", "line 1: a graph's own 'title' is left out")
                .contains("line 2: <port> is left out (2 times)", "line 2: <Box> with the data around it is left out")
                .contains("line 3: the nodes and edges of this further graph", "sourceport", "line 4: <hyperedge>");
    }

    @Test
    void readsNoEntityAndNoOtherFile() {
        String other = imports.write("other.txt", "kept out".getBytes(ISO_8859_1));
        String type = "<!DOCTYPE graphml SYSTEM 'absent.dtd' [<!ENTITY x SYSTEM '"
                + Path.of(other).toUri() + "'>]>\n";
        String body = "<graphml><graph><node id='1'><data key='a'>%s</data></node></graph></graphml>";
        assertThat(imports.show(imports.graph("g.graphml", type + body.replace("%s", "x"))))
                .isEqualTo("Node {a=x, id=1}\n");
        assertThat(imports.refusal(imports.graph("g.graphml", type + body.replace("%s", "&x;"))))
                .contains("line 2: the entity &x;")
                .doesNotContain("kept out");
    }

    @Test
    void followsTheDeclaredEncodingAndAsksForAnother() {
        String body = "<graphml><graph>\n<node id='é'/></graph></graphml>";
        assertThat(imports.show(imports.graph(
                        "g.xml", ("<?xml version='1.0' encoding='ISO-8859-1'?>" + body).getBytes(ISO_8859_1))))
                .isEqualTo("Node {id=é}\n");
        assertThat(imports.refusal(imports.graph("g.xml", body.getBytes(ISO_8859_1))))
                .contains("line 2", "--encoding");
    }

    @Test
    void namesTheCauseOfARefusal() {
        assertThat(imports.refusal(imports.graph("g.xml", "<gexf/>"))).contains("not GraphML", "<gexf>");
        assertThat(imports.refusal(imports.graph("g.xml", "<graphml>\n<graph>")))
                .contains("line 2: this is not well-formed XML");
        assertThat(
                        imports.refusal(
                                graphMl(
                                        "<key id='n' attr.type='int'/><graph>\n<node id='1'><data key='n'>x</data></node>\n<edge source='1' target='2'/></graph>")))
                .contains("line 2: 'x' does not fit the column n", "line 3: target 2 is in no vertex file");
    }

    private static ImportRequest.Builder graphMl(String content) {
        return imports.graph(
                "g.graphml", "<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>" + content + "</graphml>");
    }
}
