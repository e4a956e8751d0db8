"""A throwaway Debian. Its changes are kept in memory, and it has its own users, processes and mounts."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from reader.host.address import Address
from tests.host.processes import running
from tests.installer.trials import ON_TRIAL

SLOWEST_SECONDS = 900
# pivot_root, unlike chroot, lets the browsers' sandboxes start. The shell stays on, to collect what ends.
BOOT = """
mount -t tmpfs tmpfs "$2" && cd "$2" && mkdir changes work root
mount -t overlay overlay -o "lowerdir=$1,upperdir=$2/changes,workdir=$2/work" root && cd root
mount -t proc proc proc && mount -t sysfs -o ro sysfs sys && mount --rbind /dev dev && mount -t tmpfs tmpfs dev/shm
pivot_root . mnt && umount --lazy /mnt && echo up
while :; do sleep 1000 & wait; done
"""


class Computer:
    def __init__(self, pid):
        self.pid, self.root = pid, Path(f"/proc/{pid}/root")

    def path(self, name):
        return self.root / name.removeprefix("/")

    def command(self, user, script):
        # Unlike nsenter's own fork, `timeout` passes a signal on.
        inside = ["nsenter", f"--target={self.pid}", "--mount", "--pid", "--no-fork"]
        inside += ["timeout", "--foreground", str(SLOWEST_SECONDS)]
        who = ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"]
        home = "/root" if user == "root" else f"/home/{user}"
        bare = ["env", "-i", "-C", home, f"HOME={home}", "PATH=/usr/bin:/usr/sbin", "LANG=C.UTF-8", ON_TRIAL]
        return [*inside, *who, *bare, "sh", "-c", script]

    def attempt(self, user, script, text=""):
        command = self.command(user, script)
        return subprocess.run(command, input=text, capture_output=True, text=True)

    def run(self, user, script, text=""):
        result = self.attempt(user, script, text)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    @contextmanager
    def showing(self, user, script):
        """It runs until the context ends, and gets SIGTERM then, as at a logout."""
        log = f"/tmp/{user}.log"
        with running(command=self.command(user, f"exec {script} >{log} 2>&1")) as process:
            try:
                yield process
            finally:
                process.terminate()
                process.wait()
                print(self.path(log).read_text(errors="replace")[-3000:])

    def data(self, user):
        return self.path(f"/home/{user}/.local/share/plainread")

    def host(self, user):
        file = self.data(user) / "host.json"
        return Address(**json.loads(file.read_text())) if file.exists() else None

    def start_host(self, user):
        self.run(user, "BROWSER=true plainread read --browser")
        return self.host(user)

    def plainreads(self):
        """The ids of Plainread's processes."""
        return self.attempt(
            "root", "find /proc -maxdepth 2 -name exe -lname '/opt/plainread/plainread*'"
        ).stdout.split()

    def files(self):
        listed = self.run("root", "find / -xdev -regex '/\\(home\\|tmp\\|var/lib/dpkg\\)' -prune -o -print")
        return set(listed.splitlines())


@contextmanager
def booted(system, scratch):
    apart = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "sh", "-ec", BOOT, "-"]
    with running(system, scratch, command=apart) as process:
        assert process.stdout.readline() == b"up\n", process.stderr.read1()
        yield Computer(int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()))
