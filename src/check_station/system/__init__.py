"""All that differs between Windows and the other systems. No other part asks which one this is.

`posix.py` serves Linux and macOS, and says what each function does. `windows.py` has the same
functions, and says only why they differ.
"""

import sys

if sys.platform == "win32":
    from . import windows as _this
else:
    from . import posix as _this

prepare = _this.prepare
command_line = _this.command_line
uptime = _this.uptime
reread_time_zone = _this.reread_time_zone

locked = _this.locked
sync = _this.sync
replace = _this.replace
hand_over = _this.hand_over
hand_to_user = _this.hand_to_user

start_again = _this.start_again
start_worker = _this.start_worker
become_worker = _this.become_worker
wait_for_end = _this.wait_for_end
tell_systemd = _this.tell_systemd

allow_open_files = _this.allow_open_files
copy_above = _this.copy_above
has_hung_up = _this.has_hung_up
