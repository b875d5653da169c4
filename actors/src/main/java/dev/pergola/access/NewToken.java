package dev.pergola.access;

/** A token that has just been made. This is the only time that its secret is known. */
public record NewToken(TokenRecord token, String secret) {
    /** Without the secret. */
    @Override
    public String toString() {
        return "NewToken[" + token + "]";
    }
}
