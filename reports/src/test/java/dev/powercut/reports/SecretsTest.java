package dev.powercut.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        jdbc:postgresql://h/db?user=u&password=x1&ssl=true | jdbc:postgresql://h/db?user=u&password=#&ssl=true
        jdbc:h2:./db;PASSWORD=x2;MODE=MySQL                | jdbc:h2:./db;PASSWORD=#;MODE=MySQL
        redis://:p@ss@localhost:1/0                        | redis://:#@localhost:1/0
        PGPASSWORD='a b' psql -c x                         | PGPASSWORD='#' psql -c x
        srv --requirepass Hunter-22 && cli -a Hunter-22    | srv --requirepass # && cli -a #
        DB_PASSWORD=postgres postgres -D {dir}             | DB_PASSWORD=# postgres -D {dir}
        app --api-key=k3y-k3y                              | app --api-key=#
        app bypass=true --password $PASS key=1 --token --x | app bypass=true --password $PASS key=1 --token --x
        http://localhost:80/a@b                            | http://localhost:80/a@b
        """)
    void aSecretIsKnownByWhatStandsBeforeIt(String text, String masked) {
        assertThat(Secrets.admit(text)).isEqualTo(text);
        assertThat(Secrets.mask(text).replaceAll("\\$\\{POWERCUT_SECRET_\\d+}", "#"))
                .isEqualTo(masked);
    }

    @Test
    void aSettingComesFromTheEnvironmentAndIsNeverQuoted() {
        Map<String, String> environment = Map.of("DB_PASSWORD", "0pen $esame", "HOST", "localhost");

        assertThat(Secrets.admitSetting("login", "${HOST}/${DB_PASSWORD}/${user.home}", environment::get))
                .isEqualTo("localhost/0pen $esame/${user.home}");
        assertThat(Texts.visible("localhost refused 0pen $esame"))
                .matches("localhost refused \\$\\{POWERCUT_SECRET_\\d+}");
        assertThatThrownBy(() -> Secrets.admitSetting("url", "${NOTHING}", environment::get))
                .hasMessage("the environment variable NOTHING is not set");
    }

    @Property(tries = 50, seed = "1")
    void aMaskedSettingHidesItsValueAndGivesItBack(@ForAll @CharRange(from = ' ', to = 'z') String tail) {
        String secret = "Z~" + tail + "~secret";
        Secrets.admitSetting("password", secret, name -> null);
        String masked = Secrets.mask("password=" + secret);

        assertThat(masked).matches("password=\\$\\{POWERCUT_SECRET_\\d+}").isEqualTo(Secrets.mask(masked));
        assertThat(Secrets.admitSetting("password", masked.substring("password=".length()), name -> secret))
                .isEqualTo(secret);
    }
}
