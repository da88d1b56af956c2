package dev.powercut.oracle.crash;

import java.util.HashMap;
import java.util.Map;

/** Finds the calls of one recording in another of the same operations, whose names and timing may differ. */
public final class SameCalls {
    /** The how-manieth call of its shape since a milestone, and which time that milestone was passed. */
    private record Place(Milestone since, int time, String shape, int ordinal) {}

    private SameCalls() {}

    /** For each call of {@code first} that {@code second} has too, its number there. */
    public static Map<Integer, Integer> of(Recording first, Recording second) {
        Map<Place, Integer> there = places(second);
        Map<Integer, Integer> same = new HashMap<>();
        places(first).forEach((place, call) -> same.compute(call, (unused, none) -> there.get(place)));
        return same;
    }

    private static Map<Place, Integer> places(Recording recording) {
        Map<Place, Integer> places = new HashMap<>();
        Map<Milestone, Integer> times = new HashMap<>();
        Map<String, Integer> ordinals = new HashMap<>();
        Milestone since = new Milestone(Milestone.Moment.OPEN, 0);
        for (int call = 0; call < recording.size(); call++) {
            Milestone milestone = recording.milestone(call);
            if (milestone != null) {
                since = milestone;
                times.merge(milestone, 1, Integer::sum);
                ordinals.clear();
            } else {
                String shape = recording.shapeOf(call);
                places.put(
                        new Place(since, times.getOrDefault(since, 0), shape, ordinals.merge(shape, 1, Integer::sum)),
                        call);
            }
        }
        return places;
    }
}
