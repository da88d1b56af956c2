package dev.powercut.runner.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class StoryTest {
    @Test
    void aPowerLossThatIsPlayedAgainStandsOnce() {
        Story story = new Story(3);
        long instant = System.nanoTime();
        for (int round = 0; round < 3; round++) {
            story.rewind(instant);
            story.addPowerLoss(instant, List.of(1, 2, 3), "work");
        }

        assertThat(story.timeline(List.of(), BrokenPromise.damaged("no-write", null, "stuck"), System.nanoTime(), true))
                .map(entry -> entry.text())
                .containsExactly("all nodes lose power", "damaged: stuck");
    }
}
