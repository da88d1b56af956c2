package dev.powercut.oracle.files;

import dev.powercut.oracle.image.DirectoryImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;

/** Every directory that a power loss after the last call can leave, found by trying every loss of every change. */
final class Outcomes {
    private Outcomes() {}

    /** Each as {@code name=contents}, with one letter for each {@code scale} bytes and a dot for zeros. */
    static Set<String> of(LiveFiles files, Profile profile, int scale) {
        return of(files, profile, scale, image -> summary(image, scale));
    }

    static Set<String> of(LiveFiles files, Profile profile, int scale, Function<DirectoryImage, String> describe) {
        Set<String> outcomes = new TreeSet<>();
        for (List<Loss> losses : everyCombination(files.model(), scale)) {
            outcomes.add(describe.apply(files.model()
                    .after(new Crash(profile, files.point(), losses))
                    .image()));
        }
        return outcomes;
    }

    /** One letter repeated {@code scale} times for each letter of the text. */
    static byte[] bytes(String text, int scale) {
        byte[] bytes = new byte[text.length() * scale];
        for (int i = 0; i < text.length(); i++) {
            Arrays.fill(bytes, i * scale, (i + 1) * scale, (byte) text.charAt(i));
        }
        return bytes;
    }

    static String summary(DirectoryImage image, int scale) {
        StringJoiner summary = new StringJoiner(" ");
        for (String path : image.paths()) {
            byte[] bytes = image.read(path).orElseThrow();
            StringBuilder letters = new StringBuilder();
            for (int at = 0; at < bytes.length; at += scale) {
                letters.append(bytes[at] == 0 ? '.' : (char) bytes[at]);
            }
            summary.add(path + "=" + letters);
        }
        return summary.toString();
    }

    private static List<List<Loss>> everyCombination(FileSystemModel model, int scale) {
        List<FileCall> calls = model.calls();
        List<List<Loss>> combinations = new ArrayList<>(List.of(List.of()));
        for (int call = 0; call < calls.size(); call++) {
            for (List<Loss> earlier : List.copyOf(combinations)) {
                for (Loss loss : everyLoss(call, calls.get(call), scale)) {
                    List<Loss> longer = new ArrayList<>(earlier);
                    longer.add(loss);
                    combinations.add(longer);
                }
            }
        }
        return combinations;
    }

    private static List<Loss> everyLoss(int call, FileCall made, int scale) {
        if (!(made instanceof FileCall.Write write)) {
            if (made instanceof FileCall.ContentChange) {
                return List.of(Loss.dropped(call), Loss.inPart(call), Loss.ofZeros(call));
            }
            return made instanceof FileCall.Change ? List.of(Loss.dropped(call)) : List.of();
        }
        List<Loss> holes = new ArrayList<>();
        for (long at = write.offset(); at < write.end(); at += scale) {
            Loss hole = Loss.missing(call, write, at, at + scale);
            List.copyOf(holes).forEach(others -> holes.add(others.and(hole)));
            holes.add(hole);
        }
        List<Loss> losses = new ArrayList<>(holes);
        losses.add(Loss.dropped(call));
        for (long at = write.offset(); at < write.end(); at += scale) {
            Loss end = Loss.endsAt(call, at);
            losses.add(end);
            holes.forEach(hole -> losses.add(hole.and(end)));
        }
        return losses;
    }
}
