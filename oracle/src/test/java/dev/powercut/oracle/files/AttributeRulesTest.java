package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Profile.EXT4;
import static dev.powercut.oracle.files.Profile.POSIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.image.Inode;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The row of the model's table that is about modes and extended attributes. */
class AttributeRulesTest extends ModelFixture {
    @ParameterizedTest
    @EnumSource(names = {"EXT4", "XFS", "POSIX"})
    void anFsyncMakesThemDurableAndAnFdatasyncDoesNot(Profile profile) {
        Node file = files.create("f", 0600);
        syncEverything();
        files.chmod(file, 0644);
        fdatasync(file);
        assertThat(outcomes(profile)).containsExactly("600{}", "644{}");
        files.setXattr(file, "user.a", new byte[] {'b'});
        fsync(file);
        assertThat(outcomes(profile)).containsExactly("644{user.a=b}");
        files.removeXattr(file, "user.a");
        assertThat(outcomes(profile)).containsExactly("644{user.a=b}", "644{}");
    }

    @Test
    void theyAreOrderedWithNamesOnlyByAJournal() {
        Node file = files.create("t", 0600);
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
