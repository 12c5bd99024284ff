"""A stand-in for VBoxManage. Its machines are in the file $MACHINES.

It refuses what the real one refuses in the calls that the launcher makes. A machine that is
started writes $REPORT to its serial port.
"""

import json
import os
import sys
from pathlib import Path


def values(option, words, count=1):
    start = words.index(option) + 1
    return words[start:start + count]


def query(machine, verb, words):
    if verb == "getextradata":
        value = machine["extra"].get(words[0])
        print(f"Value: {value}" if value else "No value set!")
    else:
        print(f'VMState="{machine["state"]}"')


def change(machine, verb, words):
    if machine["state"] != ("saved" if verb == "discardstate" else "poweroff"):
        sys.exit(f"VBoxManage: error: the machine is {machine['state']}")
    if verb == "discardstate":
        machine["state"] = "poweroff"
    elif verb == "modifyvm":
        machine["settings"] = words
    elif verb == "setextradata":
        machine["extra"][words[0]] = words[1] if words[1:] else None
    elif verb == "storagectl" and "controller" not in machine:
        machine["controller"] = values("--name", words)
    elif verb == "storageattach" and machine["controller"] == values("--storagectl", words):
        (machine["disc"],) = values("--medium", words)
    elif verb == "startvm":
        machine["state"] = "running"
        _mode, log = values("--uartmode1", machine["settings"], 2)
        Path(log).write_text(os.environ["REPORT"] + "\n")
    else:
        sys.exit(f"VBoxManage: error: cannot {verb}")


def main(machines, verb, words):
    if verb == "--version":
        print(os.environ.get("VERSION", "7.0.14r161095"))
    elif verb == "list":
        for name, machine in machines.items():
            if words == ["vms"] or machine["state"] == "running":
                print(f'"{name}" {{00000000-0000-0000-0000-000000000000}}')
    elif verb == "createvm":
        (name,) = values("--name", words)
        if name in machines:
            sys.exit("VBoxManage: error: the machine exists")
        machines[name] = {"state": "poweroff", "extra": {}, "type": values("--ostype", words)}
    elif verb in ("getextradata", "showvminfo"):
        query(machines[words[0]], verb, words[1:])
    elif verb == "controlvm" and words[1] == "poweroff":
        machines[words[0]]["state"] = "poweroff"
    elif verb == "controlvm":
        Path(words[2]).write_bytes(b"screen")
    else:
        change(machines[words[0]], verb, words[1:])


if __name__ == "__main__":
    store = Path(os.environ["MACHINES"])
    state = json.loads(store.read_text())
    main(state, sys.argv[1], sys.argv[2:])
    store.write_text(json.dumps(state))
