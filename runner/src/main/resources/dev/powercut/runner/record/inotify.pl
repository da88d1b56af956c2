# Says which inodes were touched. See inotify(7). Arguments: the numbers of inotify_init1 and inotify_add_watch.
#
# "watch HEXPATH..." is answered with "ok" and a key, or -1, for each path, and forgets all events so far.
# "touched" is answered with "ok" and keys, or -1 if events were lost or the user has no inotify left.
use strict;

use constant {
    NONBLOCK => 04000, MODIFY => 0x2, ATTRIB => 0x4, CLOSE_WRITE => 0x8, CLOSE_NOWRITE => 0x10, OPEN => 0x20,
    ENTRIES => 0x3c0, SELF => 0xc00, OVERFLOW => 0x4000, DONT_FOLLOW => 0x2000000,
};

my ($init, $add_watch) = map { $_ + 0 } @ARGV;
my $fd = syscall($init, NONBLOCK);
open(my $events, '<&=', $fd) or $fd = -1;

sub touched {
    my (%changed, %open, $lost);
    while ($fd >= 0 && sysread($events, my $bytes, 1 << 16)) {
        for (my $at = 0; $at < length $bytes;) {
            my ($key, $mask, undef, $name_length) = unpack 'l L L L', substr($bytes, $at, 16);
            $at += 16 + $name_length;
            if ($mask & OVERFLOW) { $lost = 1 }
            # A directory also hears of its entries' attributes, but those have watches of their own.
            elsif ($name_length && !($mask & ENTRIES)) { }
            elsif ($mask & OPEN) { $open{$key}++ }
            elsif ($mask & CLOSE_NOWRITE) { $open{$key}-- }
            else { $changed{$key} = 1 }
        }
    }
    $changed{$_} = 1 for grep { $open{$_} } keys %open;
    return $lost || $fd < 0 ? 'ok -1' : join ' ', 'ok', keys %changed;
}

sub watch {
    my $path = pack 'H*', shift;
    lstat $path;
    my $mask = ATTRIB | SELF | DONT_FOLLOW | (-d _ ? ENTRIES : MODIFY | CLOSE_WRITE | CLOSE_NOWRITE | OPEN);
    return syscall($add_watch, $fd, $path, $mask);
}

$| = 1;
while (my $request = <STDIN>) {
    my ($verb, @paths) = split ' ', $request;
    my @keys = map { watch($_) } @paths;
    my $touched = touched();
    print $verb eq 'watch' ? join(' ', 'ok', @keys) : $touched, "\n";
}
