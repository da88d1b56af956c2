package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Profile.EXT4;
import static dev.powercut.oracle.files.Profile.POSIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.Inode;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The row of the model's table that is about modes and extended attributes. */
class AttributeRulesTest extends ModelFixture {
    @ParameterizedTest
    @EnumSource(names = {"EXT4", "XFS", "POSIX"})
    void anFsyncMakesThemDurableAndAnFdatasyncDoesNot(Profile profile) {
        Node file = files.create("f", Attributes.of(0600));
        syncEverything();
        files.chmod(file, 0644);
        fdatasync(file);
        assertThat(outcomes(profile)).containsExactly("600{}", "644{}");
        files.setAttributes(file, new Attributes(files.mode(file), new TreeMap<>(Map.of("user.a", "b"))));
        fsync(file);
        assertThat(outcomes(profile)).containsExactly("644{user.a=b}");
        files.setAttributes(file, Attributes.of(files.mode(file)));
        assertThat(outcomes(profile)).containsExactly("644{user.a=b}", "644{}");
    }

    @Test
    void theyAreOrderedWithNamesOnlyByAJournal() {
        Node file = files.create("t", Attributes.of(0600));
        files.chmod(file, 0644);
        rename("t", "f");
        fsync(Node.ROOT);
        assertThat(outcomes(EXT4)).containsExactly("644{}");
        assertThat(outcomes(POSIX)).containsExactly("600{}", "644{}");
    }

    private Set<String> outcomes(Profile profile) {
        return Outcomes.of(files, profile, scale, image -> {
            Inode file = image.find("f").orElseThrow();
            return Integer.toOctalString(file.mode()) + file.xattrs();
        });
    }
}
