package dev.pergola.cases;

import dev.pergola.Pergola;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class QueryCasesTest {
    private final List<CaseFile> files = CaseFile.all();

    @TestFactory
    Stream<DynamicContainer> giveTheSameAnswersUnderEverySetup(@TempDir Path folder) {
        return Stream.of(StorageSetup.values()).map(setup -> run(setup, folder.resolve(setup.name())));
    }

    private DynamicContainer run(StorageSetup setup, Path folder) {
        Pergola db = Pergola.open(folder, setup.settings());
        Endpoint endpoint = Endpoint.embedded(db);
        files.forEach(file -> file.load(endpoint));
        return DynamicContainer.dynamicContainer(
                setup.name(),
                files.stream().flatMap(file -> file.tests(endpoint)).onClose(db::close));
    }
}
