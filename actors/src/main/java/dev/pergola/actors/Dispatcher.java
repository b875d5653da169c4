package dev.pergola.actors;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigValueFactory;
import java.util.Locale;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.dispatch.DispatcherConfigurator;
import org.apache.pekko.dispatch.Dispatchers;
import org.apache.pekko.dispatch.PinnedDispatcherConfigurator;

/**
 * The threads that Pergola's actors run on, as {@code actors.conf} describes them. They are registered with a system in
 * code, unless its configuration has one of that name. All databases in one system share them.
 */
enum Dispatcher {
    CONTROL,
    TRAVERSALS,
    WRITER,
    FOLDS;

    private final String key = name().toLowerCase(Locale.ROOT);
    private final String id = "pergola-" + key;

    DispatcherSelector selector() {
        return DispatcherSelector.fromConfig(id);
    }

    static void registerAll(Dispatchers dispatchers, Config settings) {
        for (Dispatcher dispatcher : values()) {
            if (dispatchers.hasDispatcher(dispatcher.id)) {
                continue;
            }
            Config config = settings.getConfig(dispatcher.key)
                    .withValue("id", ConfigValueFactory.fromAnyRef(dispatcher.id))
                    .withFallback(dispatchers.defaultDispatcherConfig());
            dispatchers.registerConfigurator(
                    dispatcher.id,
                    dispatcher == WRITER
                            ? new PinnedDispatcherConfigurator(config, dispatchers.prerequisites())
                            : new DispatcherConfigurator(config, dispatchers.prerequisites()));
        }
    }
}
