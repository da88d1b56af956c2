package dev.powercut.runner.gallery.faults;

import dev.powercut.runner.gallery.support.FlawSetting;
import dev.powercut.runner.gallery.support.Frames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** Broken on a failing disk, in the way that its flaw says. */
public final class CarelessLog extends FaultAwareLog {
    private final CarelessLogFlaw flaw;
    private boolean goesOn;

    public CarelessLog(Path dir, Map<String, String> settings) throws IOException {
        super(dir);
        flaw = FlawSetting.read(settings, CarelessLogFlaw.class);
        recover();
    }

    @Override
    void rewriteLastRecord() throws IOException {
        if (flaw != CarelessLogFlaw.TRUSTS_PAGE_CACHE) {
            super.rewriteLastRecord();
        }
    }

    @Override
    protected void append(byte[] record) throws IOException {
        switch (flaw) {
            case SHORT_WRITE_AS_WHOLE -> {
                log.write(ByteBuffer.wrap(record), end);
                end += record.length;
            }
            case APPENDS_BEHIND_HALF_RECORD -> {
                goesOn = true;
                super.append(Arrays.copyOf(record, Frames.HEADER));
                super.append(Arrays.copyOfRange(record, Frames.HEADER, record.length));
                goesOn = false;
            }
            default -> super.append(record);
        }
    }

    @Override
    protected void force() throws IOException {
        try {
            super.force();
        } catch (IOException e) {
            goesOn = flaw == CarelessLogFlaw.GOES_ON_AFTER_FAILED_FSYNC;
            if (flaw != CarelessLogFlaw.RETRIES_FSYNC) {
                throw e;
            }
            super.force();
        }
    }

    @Override
    void commit(byte[] record) throws IOException {
        try {
            super.commit(record);
        } catch (IOException e) {
            if (flaw != CarelessLogFlaw.SWALLOWS_ERROR) {
                throw e;
            }
        }
    }

    @Override
    void rewrite() throws IOException {
        Path input = current();
        try {
            super.rewrite();
        } finally {
            if (flaw == CarelessLogFlaw.COMPACTION_DELETES_INPUT) {
                Files.deleteIfExists(input);
            }
        }
    }

    @Override
    void rename(Path from, Path to) throws IOException {
        try {
            super.rename(from, to);
        } catch (IOException e) {
            if (flaw != CarelessLogFlaw.IGNORES_FAILED_DIRECTORY_SYNC || Files.exists(from)) {
                throw e;
            }
        }
    }

    @Override
    void failed(IOException failure) {
        if (!goesOn) {
            super.failed(failure);
        }
        goesOn = false;
    }
}
