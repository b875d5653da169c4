package dev.pergola.soak.child;

import com.typesafe.config.ConfigFactory;
import dev.pergola.Settings;
import dev.pergola.storage.model.PageGeometry;
import org.apache.pekko.actor.ActorSystem;
import org.slf4j.LoggerFactory;

/** One ActorSystem for the hundreds of databases that a run opens in its own process. */
public final class SharedActors {
    /** Pages so small that a few hundred elements have many, and commits have them folded all the time. */
    public static final Settings SETTINGS =
            Settings.DEFAULT.withPageGeometry(new PageGeometry(16, 64, 64)).withActorSystem(start());

    private SharedActors() {}

    private static ActorSystem start() {
        // SLF4J prints a warning if Pekko's threads race to initialize it.
        LoggerFactory.getILoggerFactory();
        String quiet = "pekko { daemonic = on, loglevel = ERROR, use-slf4j = off, log-dead-letters = off }";
        return ActorSystem.create("soak", ConfigFactory.load(ConfigFactory.parseString(quiet)));
    }
}
