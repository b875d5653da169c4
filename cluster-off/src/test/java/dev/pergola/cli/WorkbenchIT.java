package dev.pergola.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.type;

import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.access.NewToken;
import dev.pergola.access.Role;
import dev.pergola.http.client.PergolaClient;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each page in Chromium, served by the jar's {@code demo --serve}, with markup in every kind of stored text. */
class WorkbenchIT {
    private static final String SCRIPT = "<script>attacked=1</script>";
    private static final String IMAGE = "<img src=x onerror=attacked=1>";
    private static final int SPOKES = 30_000;
    private static final String ENDLESS = "FOR a IN range(1, 99999) FOR b IN range(1, 99999) RETURN sum(a % b)";

    private static final Pattern READY =
            Pattern.compile("(?s)at (http://\\S+/)#ticket=(\\S+).*token is in (\\S+).*Ctrl-C");

    @TempDir
    static Path folder;

    private static Chromium chromium;
    private static Shell shell;
    private static String origin;
    private static String ticket;
    private static Path tokenFile;
    private static Pergola database;
    private static WorkbenchTab tab;

    @BeforeAll
    static void serveAndFollowTheLink() throws IOException {
        chromium = new Chromium();
        shell = new Shell(folder);
        Matcher said = READY.matcher(shell.start(
                "pergola demo --serve --no-browser &",
                printed -> READY.matcher(printed).find()));
        assertThat(said.find()).isTrue();
        origin = said.group(1);
        ticket = said.group(2);
        tokenFile = Path.of(said.group(3));
        database = connect(Files.readString(tokenFile).strip());
        database.execute(
                """
                CREATE GRAPH `IMAGE`; USE `IMAGE`;
                INSERT (hub:`SCRIPT` {name: $script, `IMAGE`: $image})-[:`IMAGE` {weight: 1.0}]->(:Note {name: 'near'}),
                       (:Note {name: 'draft', size: 9007199254740993, ratio: 2.0, day: DATE '2024-02-29', lines: $lines});
                MATCH (hub:`SCRIPT`) FOR n IN range(1, $spokes) INSERT (hub)<-[:SPOKE]-(:Leaf {n: n});
                CREATE INDEX `SCRIPT` ON VERTEX `SCRIPT` (`IMAGE`); ANALYZE GRAPH
                """.replace("SCRIPT", SCRIPT).replace("IMAGE", IMAGE),
                Map.of("script", SCRIPT, "image", IMAGE, "spokes", (long) SPOKES, "lines", "a\r\nb"));
        tab = new WorkbenchTab(chromium, origin);
        tab.page.navigate(origin + "#ticket=" + ticket);
        assertThat(tab.button("Danube")).isVisible();
        assertThat(tab.find(".message")).hasText("This is the whole graph.");
        tab.labelled("Graph").selectOption(IMAGE);
        assertThat(tab.find(".message")).containsText("This is a sample of a graph with 30,003 vertices");
    }

    @AfterEach
    void nothingStoredHasRun() {
        tab.assertUnharmed();
    }

    @AfterAll
    static void stopAndLeaveNothing() throws IOException {
        try (Chromium browser = chromium;
                Shell session = shell) {
            if (database != null) {
                database.close();
                session.run("kill $! && wait $!").done();
                assertThat(tokenFile.getParent().getParent()).doesNotExist();
            }
        }
    }

    @Test
    void theLinkWorksOnceAndATokenGivesOnlyItsRole() {
        assertThat(tab.page.url()).doesNotContain(ticket);
        assertThat(tab.addresses)
                .noneMatch(address -> address.replaceFirst("#.*", "").contains(ticket));
        assertThatThrownBy(() -> connect(ticket).graphs())
                .asInstanceOf(type(PergolaException.class))
                .extracting(PergolaException::errorCode)
                .isEqualTo(ErrorCode.UNAUTHORIZED);
        try (WorkbenchTab other = new WorkbenchTab(chromium, origin)) {
            assertThat(other.page.navigate(origin + "#ticket=" + ticket).headerValue("content-security-policy"))
                    .startsWith("default-src 'none'; script-src 'self'; style-src 'self';")
                    .doesNotContain("unsafe");
            assertThat(other.page.getByRole(AriaRole.ALERT)).containsText("This link has been used.");
            other.signIn("wrong");
            assertThat(other.page.getByRole(AriaRole.ALERT)).containsText("does not know this token");
            NewToken reader = database.tokens().create(Role.READ, "a reader");
            other.signIn(reader.secret());
            other.button("Danube").locator("circle").click();
            assertThat(other.button("Start from here")).isVisible();
            assertThat(other.button("Edit")).hasCount(0);
            other.open("Maintenance");
            assertThat(other.find(".hint")).containsText("need a token with the admin role");
            database.tokens().revoke(reader.token().id());
            assertThat(other.labelled("Token")).isVisible();
            other.assertUnharmed();
        }
    }

    @Test
    void servesNoOtherFileOfTheJar() {
        for (String path : List.of("..%2Fapi/api.js", "core/..%2F..%2Fserver.conf", "lib/ace.map", "core/none.js")) {
            assertThat(tab.page.request().get(origin + "workbench/" + path).status())
                    .as(path)
                    .isEqualTo(404);
        }
    }

    @Test
    void showsAResultAsATableADrawingAPlanAndAFile() throws IOException {
        tab.open("Query");
        tab.run("MATCH (a)-[e]->(b:Note) WHERE a.name <> '<SCRIPT>' " + "RETURN e, a.name AS `" + IMAGE
                + "`, e.weight, 9007199254740993, '=1+1'");
        assertThat(tab.find(".node text")).hasText(new String[] {SCRIPT, "near"});
        tab.role(AriaRole.TAB, "Table").click();
        assertThat(tab.find("th").nth(1)).hasText(IMAGE);
        assertThat(tab.find("tbody td"))
                .hasText(new String[] {"1", IMAGE, SCRIPT, "1.0", "9007199254740993", "=1+1", ""});
        assertThat(tab.download("Download CSV")).endsWith("," + SCRIPT + ",1.0,9007199254740993,'=1+1\r\n");
        assertThat(tab.download("Download JSON")).contains("\"e.weight\":1.0,\"9007199254740993\":9007199254740993");
        tab.role(AriaRole.TAB, "Plan").click();
        assertThat(tab.find(".plan")).containsText("<SCRIPT>");
        assertThat(tab.find(".step strong").first()).hasText("Return");

        tab.run("MATCH (v:Leaf) RETURN v.n");
        assertThat(tab.find(".summary")).hasText("More than 10,000 rows");
        assertThat(tab.download("Download CSV").lines()).hasSize(1 + SPOKES);
    }

    @Test
    void explainingRunsNoStatement() {
        tab.open("Query");
        tab.write("INSERT (:Never {text: ';'}); INSERT (:Never) -- ; RETURN 1");
        tab.press("Tab", "Tab");
        assertThat(tab.button("Explain")).isFocused();
        tab.press("Enter");
        assertThat(tab.find(".plan")).containsText("Insert");
        assertThat(value("MATCH (v:Never) RETURN count(v)")).isEqualTo(0L);
    }

    @Test
    void highlightsCompletesMarksErrorsAndRemembers() {
        tab.open("Query");
        tab.write("MATCH (v");
        assertThat(tab.find(".ace_keyword")).hasText(new String[] {"MATCH"});
        tab.page.keyboard().type(":scr");
        assertThat(tab.page.locator(".ace_autocomplete")).containsText(SCRIPT);
        tab.press("Tab");
        assertThat(tab.find(".ace_text-layer")).hasText("MATCH (v:`" + SCRIPT + "`");

        tab.run("RETURN 'earlier'");
        tab.run("RETURN 1;\nRETURN '😀', lenght('x')");
        assertThat(tab.find("[role=alert]")).containsText("There is no function lenght");
        assertThat(tab.find(".error-line")).hasText("2");
        assertThat(tab.find(".error-mark")).isVisible();
        tab.page.keyboard().insertText("here");
        assertThat(tab.find(".ace_text-layer")).containsText("herelenght");
        assertThat(tab.find(".error-mark")).hasCount(0);

        tab.page.reload();
        tab.button("History").click();
        tab.labelled("Filter").fill("earlier");
        tab.press("Tab", "Enter", "Control+ArrowDown");
        assertThat(tab.find(".ace_text-layer")).containsText("'😀', lenght");
    }

    @Test
    void cancelsAQueryFromItsPageAndFromTheListOfRunningOnes() {
        tab.open("Query");
        tab.write(ENDLESS);
        tab.press("Control+Enter");
        tab.button("Cancel").click();
        assertThat(tab.find("[role=alert] strong")).hasText("cancelled");

        tab.button("Run").click();
        tab.open("Maintenance");
        assertThat(tab.find("code")).containsText("sum(a % b)");
        tab.button("Cancel").click();
        tab.open("Query");
        assertThat(tab.find("[role=alert] strong")).hasText("cancelled");
    }

    @Test
    void expandsASupernodeAPageAtATimeFromTheKeyboard() {
        tab.open("Explore");
        tab.button("Clear").click();
        tab.search("NEAR");
        tab.press("ArrowDown", "Enter");
        assertThat(tab.find(".node text")).hasText(new String[] {"near", SCRIPT});
        tab.find(".node[tabindex='0']").focus();
        tab.press("ArrowLeft", "ArrowUp");
        if (!tab.find(".node:focus text").textContent().equals(SCRIPT)) {
            tab.press("ArrowRight", "ArrowDown");
        }
        tab.press("Enter");
        assertThat(tab.find(".groups")).containsText("35 of 30,000");
        assertThat(tab.find(".inspector dl")).containsText(IMAGE + IMAGE);
        tab.button("More incoming SPOKE").press("Enter");
        assertThat(tab.find(".node")).hasCount(2 + 35 + 25);
        assertThat(tab.button("More incoming SPOKE")).isFocused();

        tab.labelled("Caption of " + SCRIPT).selectOption(IMAGE);
        assertThat(tab.find(".node.selected title")).hasText(IMAGE);
        tab.labelled("Colour of " + SCRIPT).fill("#102030");
        assertThat(tab.find(".node.selected circle")).hasCSS("fill", "rgb(16, 32, 48)");
        tab.labelled("Caption of " + SCRIPT).selectOption("name");
    }

    @Test
    void showsAConflictingEditAndOverwritesNothing() {
        tab.open("Explore");
        tab.search("draft");
        tab.find(".found button").click();
        tab.button("Edit").click();
        tab.labelled("Value of size").fill("1.5");
        tab.button("Save").click();
        assertThat(tab.page.locator("dialog [role=alert]")).containsText("size is not a valid integer");
        tab.labelled("Value of size").fill("9007199254740995");
        value("MATCH (v:Note {name: 'draft'}) SET v.size = 7, v.theirs = '" + SCRIPT + "' RETURN 1");
        tab.button("Save").click();
        assertThat(tab.labelled("Conflict").locator("tbody tr").first().locator("td"))
                .hasText(new String[] {"size", "9007199254740993", "7", "9007199254740995"});
        assertThat(tab.labelled("Conflict")).containsText(SCRIPT);
        assertThat(value("MATCH (v:Note {name: 'draft'}) RETURN v.size")).isEqualTo(7L);
        tab.assertUnharmed();

        tab.button("Review my changes on version 2").click();
        tab.labelled("New label").fill("Seen");
        tab.button("Save").click();
        assertThat(tab.find(".inspector")).containsText("version 3");
        assertThat(value("MATCH (v:Seen) RETURN [v.size, v.ratio, v.lines, v.theirs]"))
                .isEqualTo(List.of(9007199254740995L, 2.0, "a\r\nb", SCRIPT));

        tab.button("Edit").click();
        tab.button("Delete").click();
        tab.button("Delete the vertex").click();
        assertThat(tab.page.locator("dialog")).hasCount(0);
        assertThat(value("MATCH (v:Seen) RETURN count(v)")).isEqualTo(0L);
    }

    @Test
    void drawsTheSchemaAndTheDegrees() {
        tab.open("Schema");
        assertThat(tab.find(".link title")).containsText(new String[] {IMAGE});
        tab.button("Leaf (30,000)").press("Enter");
        assertThat(tab.find("[role=status]")).hasText("Leaf – SPOKE → " + SCRIPT + ": about 30,000");
        assertThat(tab.labelled("Indexes").locator("td")).hasText(new String[] {SCRIPT, SCRIPT, IMAGE, "ready"});
        tab.labelled("Edge label").selectOption("SPOKE");
        assertThat(tab.labelled("Degrees").locator("tbody tr").nth(1).locator("td"))
                .hasText(new String[] {"1", "30,000", "0"});
        assertThat(tab.labelled("Degrees").locator("tr").last()).hasText("16,384–32,767" + "0" + "1");
        tab.find("canvas").hover();
    }

    @Test
    void previewsDroppedFilesImportsThemAndExportsThem() throws IOException {
        tab.open("Files");
        tab.labelled("Its name, old or new").fill("dropped");
        JSHandle files = tab.page.evaluateHandle(
                """
                files => {
                  const dragged = new DataTransfer();
                  Object.entries(files).forEach(([name, text]) => dragged.items.add(new File([text], name)));
                  return dragged;
                }""",
                Map.of(
                        "Town.csv",
                        "id,zip," + SCRIPT + "\na,1067," + IMAGE + "\nb,80331,x\n",
                        "road.csv",
                        "source,target,km,opened\na,b,1.5,2024-01-31 10:00 IST\n"));
        tab.find(".drop-zone").dispatchEvent("drop", Map.of("dataTransfer", files));
        assertThat(tab.find(".notice.info")).containsText("Would import 2 vertices and 1 edge.");
        assertThat(tab.labelled("Type of km").locator(":checked")).hasText("float");
        assertThat(tab.labelled("Type of " + SCRIPT).locator(":checked")).hasText("text");
        assertThat(database.graphs()).doesNotContain("dropped");
        tab.find("summary:text-is('Options')").click();
        tab.labelled("Time zones").fill("BST=+01:00, IST = Asia/Kolkata");
        assertThat(tab.labelled("Type of opened").locator(":checked")).containsText("date");
        tab.labelled("Type of zip").selectOption("text");
        tab.find(".notice.info").waitFor();
        tab.button("Import").click();
        assertThat(tab.find(".notice.success")).hasText("Imported 2 vertices and 1 edge.");
        assertThat(value("USE dropped; MATCH (t)-[]->() RETURN t.zip")).isEqualTo("1067");

        switchTo("dropped");
        assertThat(tab.download("Export")).contains("\"80331\"", IMAGE);
        switchTo(IMAGE);
    }

    @Test
    void runsAndRemovesAJob() {
        tab.open("Jobs");
        tab.button("Start the job").click();
        Locator job = tab.find("article[aria-label^=algorithms]");
        assertThat(job.locator(".badge")).hasText("done");
        assertThat(job).containsText("algorithms on " + IMAGE);
        assertThat((Long) value("SELECT count(*) FROM vertex_scores")).isGreaterThan(SPOKES);
        job.getByText("Remove").click();
        assertThat(job).hasCount(0);
    }

    @Test
    void stagesRejectsAndApprovesMaintenance() {
        tab.open("Maintenance");
        tab.button("Stage").click();
        tab.labelled("Reason to reject").fill(SCRIPT);
        tab.button("Reject").click();
        assertThat(tab.button("Reject")).hasCount(0);
        tab.button("Stage").click();
        tab.button("Approve").click();
        assertThat(tab.labelled("Audit trail").locator(".badge"))
                .hasText(new String[] {"done", "approved", "staged", "rejected", "staged"});
        assertThat(tab.labelled("Audit trail")).containsText(SCRIPT);
        tab.button("Check now").click();
        assertThat(tab.page.getByText("main is sound")).isVisible();
    }

    @Test
    void everyPageFitsAPhoneAndFollowsTheTheme() {
        tab.page.setViewportSize(360, 740);
        tab.page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        Map.of(
                        "Query", ".editor",
                        "Explore", ".drawing",
                        "Schema", "canvas",
                        "Files", ".drop-zone",
                        "Jobs", ".card .stack > *",
                        "Maintenance", ".facts")
                .forEach((name, content) -> {
                    tab.open(name);
                    tab.find(content).first().waitFor();
                    assertThat(tab.page.evaluate(
                                    "[...document.querySelectorAll('html, main')].map(e => e.scrollWidth)"))
                            .as(name)
                            .isEqualTo(List.of(360, 360));
                });
        assertThat(tab.page.locator("header")).hasCSS("background-color", "rgb(26, 33, 29)");
        tab.button("Light or dark").click();
        assertThat(tab.page.locator("header")).hasCSS("background-color", "rgb(255, 255, 255)");
        tab.page.setViewportSize(1280, 800);
    }

    /** Returns once the page has been made anew for that graph. */
    private static void switchTo(String graph) {
        tab.labelled("Graph").selectOption(graph);
        assertThat(tab.find(".notice")).hasCount(0);
    }

    private static Pergola connect(String token) {
        return PergolaClient.connect(origin + "v1/db/rivers", token);
    }

    private static Object value(String query) {
        return database.execute("USE `" + IMAGE + "`; " + query)
                .single()
                .values()
                .get(0);
    }
}
