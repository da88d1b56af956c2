package dev.powercut.runner.crash;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class HangBudgetTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(16);

    private final HangBudget budget = new HangBudget();

    @Test
    void afterAHangAStateStillGetsMoreTimeThanAnyAnswerHasTaken() {
        assertThat(budget.allowed(TIMEOUT)).hasSeconds(48);
        budget.hung();
        assertThat(budget.allowed(TIMEOUT)).hasSeconds(2);
        budget.answeredIn(Duration.ofSeconds(5).toNanos());
        budget.answeredIn(Duration.ofSeconds(1).toNanos());
        assertThat(budget.allowed(TIMEOUT)).hasSeconds(15);
        budget.answeredIn(Duration.ofSeconds(40).toNanos());
        assertThat(budget.allowed(TIMEOUT)).hasSeconds(48);
    }

    @Test
    void aFewSilentServersShortenTheWaitAndDoNotEndTheRun() {
        for (int state = 0; state < 10; state++) {
            budget.serverWasSilent();
        }
        assertThat(budget.allowed(TIMEOUT)).hasSeconds(2);
        assertThat(budget.isSpent()).isFalse();
    }
}
