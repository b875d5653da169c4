package dev.pergola.http.server;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** A server's key and certificate, from a PKCS #12 file. */
record Tls(SSLContext context, Certificate certificate) {
    /** Null unless the options name such a file. */
    static @Nullable Tls of(ServerOptions options) {
        Path file = options.keyStore();
        if (file == null) {
            return null;
        }
        try {
            KeyStore store = KeyStore.getInstance(file.toFile(), options.keyStorePassword());
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, options.keyStorePassword());
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return new Tls(context, onlyCertificate(store));
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot use the key store " + file + " (" + e.getMessage()
                            + "). Check tls.key-store and tls.password.",
                    e);
        }
    }

    private static Certificate onlyCertificate(KeyStore store) throws GeneralSecurityException {
        List<Certificate> withKeys = new ArrayList<>();
        for (String alias : Collections.list(store.aliases())) {
            if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
                withKeys.add(store.getCertificate(alias));
            }
        }
        if (withKeys.size() != 1) {
            throw new GeneralSecurityException("it must hold one private key, and holds " + withKeys.size());
        }
        return withKeys.get(0);
    }
}
