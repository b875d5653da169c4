package dev.pergola.soak.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.pergola.Pergola;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.child.SharedActors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class CrashRunTest {
    @TempDir
    Path root;

    @Test
    void survivesAFewKills() throws IOException, InterruptedException {
        long seed = System.nanoTime();
        System.out.println("seed " + seed);
        List<Stage> stages = List.of(
                named("commit-appended-before-sync"),
                named("recovery-random"),
                named("repair-step-stored"),
                Stage.PLACED.get(new Random(seed).nextInt(Stage.PLACED.size())),
                Stage.RANDOM);
        List<CrashRun.Verified> kills = new ArrayList<>();
        CrashRun.run(ChildJvm.likeThisOne(), root.resolve("run"), stages, seed, kills::add);
        assertThat(kills).hasSameSizeAs(stages);
        assertThat(kills.get(stages.size() - 1).acknowledged()).isPositive();
        if (Boolean.getBoolean("pergola.requireTools")) {
            assertThat(kills.get(0).outcome().place()).contains("sync(");
        }
    }

    @Test
    void everyStageNamesAMethodAndACallerThatExist() {
        JavaClasses product =
                new ClassFileImporter().importPackages("dev.pergola.storage", "dev.pergola.actors.journal");
        for (Stage stage : Stage.PLACED) {
            Breakpoint at = stage.breakpoint();
            assertThat(product)
                    .as(stage.name())
                    .anyMatch(type -> type.getName().endsWith(at.caller()))
                    .anyMatch(type -> type.getName().endsWith(at.type())
                            && type.getMethods().stream()
                                    .anyMatch(method -> method.getName().equals(at.method())));
        }
    }

    @Test
    void theAutopsyNoticesALostCommitAPartialOneAndAnIdThatWentBack() {
        assertThatThrownBy(() -> autopsy("lost", "RETURN 1", "commit 0 0 1", "commit 0 1 2"))
                .hasMessageContaining("were acknowledged");
        assertThatThrownBy(() -> autopsy("partial", "MATCH ()-[e:FOLLOWS]->() DELETE e", "commit 0 0 1"))
                .hasMessageContaining("missing: [1000000001 FOLLOWS");
        assertThatThrownBy(() -> autopsy("id", "RETURN 1", "commit 0 0 1 999 1"))
                .hasMessageContaining("given out again");
    }

    /** The database has one step and then the change, whatever the lines say. */
    private void autopsy(String name, String change, String... lines) throws IOException, InterruptedException {
        Path database = root.resolve(name).resolve("database");
        try (Pergola db = Pergola.open(database, SharedActors.SETTINGS)) {
            Workload.create(db);
            Workload.take(db, 0, 0);
            db.execute(change, Map.of(), Workload.MAIN);
        }
        Ledger ledger = new Ledger();
        ledger.record(List.of(lines));
        new Autopsy(database, ledger).perform();
    }

    private static Stage named(String name) {
        return Stage.PLACED.stream()
                .filter(stage -> stage.name().equals(name))
                .findAny()
                .orElseThrow();
    }
}
