<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Powercut" tests="2" skipped="0" failures="2" errors="0">

<testcase name="seed 2" classname="powercut SmallLog e81aeb4e">
<failure message="corrupt: key s2-k0 should be the 1068 bytes of operation 2 or, in doubt, absent (deleted by operation 3) or, in doubt, the 1828 bytes of operation 4 or, in doubt, the 19 bytes of operation 5 or, in doubt, the 1587 bytes of operation 6, but is 1587 bytes that no operation wrote, first different at byte 0" type="dev.powercut.reports.xml.Playback$CheckFailed"><![CDATA[corrupt: key s2-k0 should be the 1068 bytes of operation 2 or, in doubt, absent (deleted by operation 3) or, in doubt, the 1828 bytes of operation 4 or, in doubt, the 19 bytes of operation 5 or, in doubt, the 1587 bytes of operation 6, but is 1587 bytes that no operation wrote, first different at byte 0   (9 of 40 states)
  power failed after call 41; one change did not reach the disk:
    call 41  write("data.log", 1604 bytes at 3971), torn: bytes 4096-5574 read as zeros
  no fsync makes a write atomic, and the engine does not cope with this one being torn: it must tell a partial write to "data.log" from a whole one, as a checksum does, and leave it out
  ext4 can do this
  cause torn write data.log
  kept in out/finding-1
  open it again:  java -jar runner.jar torture powercut --open out/finding-1 --engine SmallLog.java --set flaw=no-checksum
  repeat the run: java -jar runner.jar torture powercut --seed 2 --engine SmallLog.java --set flaw=no-checksum --ops 8 --keys 3 --states 40

recorded 8 operations over 6 opens, 4 of them ended by a kill: 8 writes, 16 fsyncs, 0 renames, 0 unlinks
not tested: random states past the first 40 (raise --states)
not tested: compaction, as far as can be seen: no file was renamed or unlinked (raise --ops)
not tested: concurrent operations, failed writes, a full disk, and a disk that lies about fsync
FAIL: 1 finding (1 on real file systems) in 40 distinct states of SmallLog (ext4 and posix; 32 also written to and reopened), seed 2, 0.5 s
]]></failure>
<system-out><![CDATA[
unique-id: [engine:powercut]/[n:0]/[n:1]
display-name: Powercut > powercut SmallLog e81aeb4e > seed 2
]]></system-out>
</testcase>
<testcase name="seed 1" classname="powercut SmallLog e81aeb4e">
<failure message="corrupt: key s1-k1 should be absent or, in doubt, the 80 bytes of operation 4 or, in doubt, the 64 bytes of operation 5 or, in doubt, the 517 bytes of operation 6, but is 517 bytes that no operation wrote" type="dev.powercut.reports.xml.Playback$CheckFailed"><![CDATA[corrupt: key s1-k1 should be absent or, in doubt, the 80 bytes of operation 4 or, in doubt, the 64 bytes of operation 5 or, in doubt, the 517 bytes of operation 6, but is 517 bytes that no operation wrote   (6 of 40 states)
  power failed after call 41; one change did not reach the disk:
    call 41  write("data.log", 534 bytes at 3659), torn: bytes 4096-4192 read as zeros
  no fsync makes a write atomic, and the engine does not cope with this one being torn: it must tell a partial write to "data.log" from a whole one, as a checksum does, and leave it out
  ext4 can do this
  cause torn write data.log
  kept in out/finding-2
  open it again:  java -jar runner.jar torture powercut --open out/finding-2 --engine SmallLog.java --set flaw=no-checksum
  repeat the run: java -jar runner.jar torture powercut --seed 1 --engine SmallLog.java --set flaw=no-checksum --ops 8 --keys 3 --states 40

recorded 8 operations over 6 opens, 4 of them ended by a kill: 8 writes, 16 fsyncs, 0 renames, 0 unlinks
not tested: random states past the first 40 (raise --states)
not tested: compaction, as far as can be seen: no file was renamed or unlinked (raise --ops)
not tested: concurrent operations, failed writes, a full disk, and a disk that lies about fsync
FAIL: 1 finding (1 on real file systems) in 40 distinct states of SmallLog (ext4 and posix; 32 also written to and reopened), seed 1, 0.4 s
]]></failure>
<system-out><![CDATA[
unique-id: [engine:powercut]/[n:0]/[n:0]
display-name: Powercut > powercut SmallLog e81aeb4e > seed 1
]]></system-out>
</testcase>
<system-out><![CDATA[
unique-id: [engine:powercut]
display-name: Powercut
]]></system-out>
</testsuite>
