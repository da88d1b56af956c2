import os, sqlite3, sys
from binascii import a2b_base64 as decode, b2a_base64


def encode(data):
    return b2a_base64(data, newline=False).decode()


def connect(directory):
    global db
    db = sqlite3.connect(os.path.join(directory, "db"))
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("CREATE TABLE IF NOT EXISTS kv (k BLOB PRIMARY KEY, v BLOB)")
    return "READY +batch +scan +compact +reopen"


def commit(changes):
    with db:
        for key, *value in changes:
            if value:
                db.execute("REPLACE INTO kv VALUES (?, ?)", (decode(key), decode(value[0])))
            else:
                db.execute("DELETE FROM kv WHERE k = ?", (decode(key),))


def answer(verb, *fields):
    if verb == "GET":
        row = db.execute("SELECT v FROM kv WHERE k = ?", (decode(fields[0]),)).fetchone()
        return "VALUE " + encode(row[0]) if row else "ABSENT"
    if verb == "SCAN":
        return "".join(f"ENTRY {encode(k)} {encode(v)}\n" for k, v in db.execute("SELECT k, v FROM kv")) + "OK"
    if verb == "OPEN":
        return connect(os.fsdecode(decode(fields[0])))
    if verb in ("PUT", "DEL"):
        commit([fields])
    elif verb == "BATCH":
        commit(change.split(":") for change in fields)
    elif verb == "COMPACT":
        db.execute("PRAGMA wal_checkpoint(RESTART)")
    elif verb == "CLOSE":
        db.close()
    return "OK"


print(connect(sys.argv[-1]), flush=True)
for line in sys.stdin:
    try:
        print(answer(*line.rstrip("\n").split(" ")), flush=True)
    except sqlite3.Error as error:
        print("ERROR", error, flush=True)
db.close()
