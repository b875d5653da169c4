package dev.pergola.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** The workbench in one tab, used as a person would, and watched for what must never happen there. */
final class WorkbenchTab implements AutoCloseable {
    final Page page;
    final List<String> addresses = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();

    WorkbenchTab(Chromium chromium, String origin) {
        page = chromium.newPage();
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            // Chromium also logs each error reply, and the pages show those.
            boolean refusal = message.text().startsWith("Failed to load resource")
                    && message.location().startsWith(origin + "v1/");
            if (message.type().equals("error") && !refusal) {
                faults.add(message.text() + " at " + message.location());
            }
        });
        page.onRequest(request -> {
            addresses.add(request.url());
            if (!request.url().startsWith(origin)) {
                faults.add("a request to " + request.url());
            }
        });
    }

    Locator role(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator button(String name) {
        return role(AriaRole.BUTTON, name);
    }

    Locator labelled(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    /** Of the page that is shown. */
    Locator find(String selector) {
        return page.locator("main > :not([hidden])").locator(selector);
    }

    void signIn(String token) {
        labelled("Token").fill(token);
        press("Enter");
    }

    void open(String name) {
        page.locator("nav").getByText(name).click();
        page.locator("nav [aria-current]").getByText(name).waitFor();
    }

    void press(String... keys) {
        List.of(keys).forEach(page.keyboard()::press);
    }

    void write(String text) {
        labelled("Query").focus();
        press("ControlOrMeta+a");
        page.keyboard().insertText(text);
    }

    void run(String text) {
        write(text);
        press("Control+Enter");
        button("Run").waitFor();
    }

    void search(String text) {
        labelled("Search").fill(text);
        press("Enter");
        find(".found button").first().waitFor();
    }

    String download(String button) throws IOException {
        return Files.readString(
                page.waitForDownload(() -> button(button).click()).path());
    }

    /** No script failed or was refused, no other site was asked, and none of the data's markup became an element. */
    void assertUnharmed() {
        assertThat(page.locator("body script, body img:not(.brand img)").count())
                .isZero();
        assertThat(page.evaluate("window.attacked")).isNull();
        assertThat(faults).isEmpty();
    }

    @Override
    public void close() {
        page.close();
    }
}
