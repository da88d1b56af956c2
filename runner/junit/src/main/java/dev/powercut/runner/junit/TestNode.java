package dev.powercut.runner.junit;

import dev.powercut.oracle.CannotRunException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;

/** The tree that an IDE shows: class, run, configuration, seed. */
class TestNode extends AbstractTestDescriptor {
    TestNode(UniqueId id, String displayName, @Nullable TestSource source) {
        super(id, displayName, source);
    }

    @Override
    public Type getType() {
        return Type.CONTAINER;
    }

    @Override
    public Set<TestTag> getTags() {
        return getParent().map(TestDescriptor::getTags).orElse(Set.of());
    }

    static final class OfClass extends TestNode {
        final Class<?> type;
        private final Set<TestTag> tags;

        OfClass(UniqueId id, Class<?> type) {
            super(id, type.getSimpleName(), ClassSource.from(type));
            this.type = type;
            this.tags = Jupiter.tagsOf(type, null);
        }

        @Override
        public Set<TestTag> getTags() {
            return tags;
        }

        @Override
        public String getLegacyReportingName() {
            return type.getName();
        }
    }

    static final class OfRun extends TestNode {
        final DeclaredRun run;
        final Parameters parameters;

        /** Whether, if only one of its seeds is left to run, that is because somebody picked it. */
        boolean singledOut;

        OfRun(UniqueId id, DeclaredRun run, Parameters parameters) {
            super(id, run.method == null ? run.name() : Jupiter.displayNameOf(run.method), null);
            this.run = run;
            this.parameters = parameters;
        }
    }

    /** Build tools filter a test by its method, so each has one in name. Their reports drop the levels above it. */
    static class Leaf extends TestNode {
        private final Set<TestTag> tags;

        Leaf(UniqueId id, String name, DeclaredRun run) {
            super(
                    id,
                    name,
                    run.method == null
                            ? MethodSource.from(run.testClass().getName(), name)
                            : MethodSource.from(run.testClass(), run.method));
            tags = Jupiter.tagsOf(run.testClass(), run.method);
        }

        @Override
        public Set<TestTag> getTags() {
            return tags;
        }

        @Override
        public Type getType() {
            return Type.TEST;
        }
    }

    static final class OfSeed extends Leaf {
        final long seed;

        OfSeed(UniqueId id, DeclaredRun run, long seed) {
            super(id, run.name() + " seed " + seed, run);
            this.seed = seed;
        }
    }

    /** Stands in for the seeds of a run that is declared wrongly, so that the build is red and says why. */
    static final class Mistake extends Leaf {
        final CannotRunException reason;

        Mistake(UniqueId id, DeclaredRun run, CannotRunException reason) {
            super(id, run.name() + " declaration", run);
            this.reason = reason;
        }
    }
}
