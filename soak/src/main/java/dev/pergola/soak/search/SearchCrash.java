package dev.pergola.soak.search;

import dev.pergola.soak.child.RunOptions;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The long form of {@link SearchKills}. */
@Command(
        name = "crash-search",
        description = "Kills a process that writes and searches, and checks its full-text and vector indexes.",
        showDefaultValues = true)
public final class SearchCrash implements Callable<Integer> {
    /** So that a child also starts on what a kill has left. */
    private static final int KILLS_PER_CHECK = 2;

    @Mixin
    private RunOptions options = new RunOptions();

    @Option(names = "--kills")
    private int kills = 40;

    @Option(names = "--commits", description = "The most commits before a kill.")
    private int commits = 600;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path work = options.begin("crash-search");
        SearchKills run = new SearchKills(work, options.seed());
        for (int kill = 1; kill <= kills; kill++) {
            run.kill(commits);
            if (kill % KILLS_PER_CHECK == 0 || kill == kills) {
                run.verify();
            }
        }
        System.out.println(kills + " kills after " + run.commits() + " commits; no search was wrong.");
        DurableFiles.deleteTree(work);
        return 0;
    }
}
