//! The system calls that could outlast a run without writing to a file, as a filter for seccomp(2).
//!
//! The filter is written out here because one program may use two sets of numbers, as a 32-bit
//! solution does on a 64-bit machine, and the `seccompiler` crate kills all but the native one.

use std::io;
use std::mem::offset_of;
use std::os::fd::{FromRawFd, OwnedFd};

use nix::errno::Errno;
use nix::libc::{
    self, BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_K, BPF_LD, BPF_RET,
    BPF_W, SECCOMP_RET_ALLOW, SECCOMP_RET_ERRNO, seccomp_data, sock_filter, sock_fprog,
};

/// A call's numbers on x86-64, on 32-bit x86, and on 64-bit ARM and RISC-V: `asm/unistd.h`.
type Numbers = [&'static [u32]; 3];
/// Each `AUDIT_ARCH` of `linux/audit.h`, and its place in [`Numbers`].
const MACHINES: [(u32, usize); 4] =
    [(0xC000_003E, 0), (0x4000_0003, 1), (0xC000_00B7, 2), (0xC000_00F3, 2)];
/// From here on the numbers are those of x32, which hardly a kernel offers.
const FIRST_OF_X32: u32 = 0x4000_0000;

/// The calls that go to [`super::listener`].
#[derive(Clone, Copy)]
pub enum Asked {
    Chmod,
    Fchmod,
    Fchmodat,
    /// This and the next only if they open for writing.
    Open,
    Openat,
}

const ASKED: [(Asked, Numbers); 5] = [
    (Asked::Chmod, [&[90], &[15], &[]]),
    (Asked::Fchmod, [&[91], &[94], &[52]]),
    (Asked::Fchmodat, [&[268], &[306], &[53]]),
    (Asked::Open, [&[2], &[5], &[]]),
    (Asked::Openat, [&[257], &[295], &[56]]),
];
/// These report success and do nothing, so that `touch` and `cp -p` still work in a run's folder.
const IGNORED: [Numbers; 3] = [
    // fchmodat2, which only serves to spare links
    [&[452], &[452], &[452]],
    // chown
    [&[92, 93, 94, 260], &[16, 95, 182, 198, 207, 212, 298], &[54, 55]],
    // utime
    [&[132, 235, 261, 280], &[30, 271, 299, 320, 412], &[88]],
];
/// As on a file system without extended attributes, where tools fall back to `chmod`.
const UNSUPPORTED: [Numbers; 2] = [
    // setxattr, file_setattr
    [&[188, 189, 190, 463, 469], &[226, 227, 228, 463, 469], &[5, 6, 7, 463, 469]],
    // removexattr
    [&[197, 198, 199, 466], &[235, 236, 237, 466], &[14, 15, 16, 466]],
];
const REFUSED: [Numbers; 7] = [
    // socket, socketcall
    [&[41], &[102, 359], &[198]],
    // System V's shared memory, and ipc
    [&[29, 30, 31], &[117, 395, 396, 397], &[194, 195, 196]],
    // System V's semaphores
    [&[64, 65, 66, 220], &[393, 394, 420], &[190, 191, 192, 193]],
    // System V's message queues
    [&[68, 69, 71], &[399, 400, 402], &[186, 187, 189]],
    // mq_open
    [&[240], &[277], &[180]],
    // The kernel's keyrings
    [&[248, 249, 250], &[286, 287, 288], &[217, 218, 219]],
    // io_uring_setup, since a ring makes calls that no filter sees
    [&[425], &[425], &[425]],
];
const TRUNCATE: Numbers = [&[76], &[92, 193], &[45]];
const SOCKETPAIR: [u32; 3] = [53, 360, 199];
/// The bits of a socket's type that are no flags: `SOCK_TYPE_MASK` of `linux/net.h`.
const SOCKET_TYPE: u32 = 0xF;
const PRLIMIT: [u32; 3] = [302, 340, 261];
const IOCTL: [u32; 3] = [16, 54, 29];
/// They set a file's flags or generation, and need it open only for reading: `FS_IOC_SETFLAGS`,
/// `FS_IOC_SETVERSION` and `EXT4_IOC_SETVERSION` in both widths, and `FS_IOC_FSSETXATTR`.
const REFUSED_IOCTLS: [u32; 7] =
    [0x4008_6602, 0x4004_6602, 0x4008_7602, 0x4004_7602, 0x4008_6604, 0x4004_6604, 0x401C_5820];

const ALLOW: sock_filter = step(BPF_RET, SECCOMP_RET_ALLOW);
const IGNORE: sock_filter = step(BPF_RET, SECCOMP_RET_ERRNO);
const REFUSE: sock_filter = step(BPF_RET, SECCOMP_RET_ERRNO | libc::EACCES as u32);
const DECLINE: sock_filter = step(BPF_RET, SECCOMP_RET_ERRNO | libc::EOPNOTSUPP as u32);
const ASK: sock_filter = step(BPF_RET, libc::SECCOMP_RET_USER_NOTIF);

/// Filters this thread and all that it starts, and returns where its [`Asked`] calls arrive.
/// Before Linux 6.2, Landlock lets a file's length be changed.
pub fn install_filter(landlock_sees_truncation: bool) -> io::Result<Option<OwnedFd>> {
    nix::sys::prctl::set_no_new_privs()?;
    let install = |has_listener, flags: libc::c_ulong| {
        let mut steps = vec![load(offset_of!(seccomp_data, arch))];
        for (machine, column) in MACHINES {
            steps.extend(when(
                BPF_JEQ,
                machine,
                &rulings(column, has_listener, landlock_sees_truncation),
            ));
        }
        steps.push(ALLOW);
        let program = sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
        // Without this flag, kernels before 5.16 slow a filtered process down against Spectre.
        let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: the pointer and the length are those of a vector, which the kernel only reads.
        Errno::result(unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &raw const program,
            )
        })
    };
    match install(true, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER) {
        // A process can have one listener, and some containers have taken that place.
        Err(Errno::EBUSY) => Ok(install(false, 0).map(|_| None)?),
        // SAFETY: the descriptor is new.
        listener => Ok(Some(unsafe { OwnedFd::from_raw_fd(listener? as i32) })),
    }
}

pub fn asked_in(call: &seccomp_data) -> Option<Asked> {
    let (_, column) = MACHINES.into_iter().find(|&(machine, _)| machine == call.arch)?;
    let found = ASKED.iter().find(|(_, numbers)| numbers[column].contains(&(call.nr as u32)));
    found.map(|&(form, _)| form)
}

fn rulings(column: usize, has_listener: bool, landlock_sees_truncation: bool) -> Vec<sock_filter> {
    let each = |numbers: &[u32], ruling: &[sock_filter]| -> Vec<_> {
        numbers.iter().flat_map(|&number| when(BPF_JEQ, number, ruling)).collect()
    };
    // Its lower half, since all these machines are little-endian.
    let argument = |index: usize| load(offset_of!(seccomp_data, args) + 8 * index);

    let mut steps = vec![load(offset_of!(seccomp_data, nr))];
    steps.extend(when(BPF_JGE, FIRST_OF_X32, &[REFUSE]));
    let (chmod, open) = if has_listener { (ASK, ASK) } else { (IGNORE, ALLOW) };
    let if_writing = when(BPF_JSET, libc::O_ACCMODE as u32, &[open]);
    for (asked, call) in ASKED {
        let ruling = match asked {
            Asked::Open => [&[argument(1)], &if_writing[..], &[ALLOW]].concat(),
            Asked::Openat => [&[argument(2)], &if_writing[..], &[ALLOW]].concat(),
            _ => vec![chmod],
        };
        steps.extend(each(call[column], &ruling));
    }
    steps.extend(IGNORED.iter().flat_map(|call| each(call[column], &[IGNORE])));
    steps.extend(UNSUPPORTED.iter().flat_map(|call| each(call[column], &[DECLINE])));
    steps.extend(REFUSED.iter().flat_map(|call| each(call[column], &[REFUSE])));
    if !landlock_sees_truncation {
        steps.extend(each(TRUNCATE[column], &[REFUSE]));
    }
    let by_request = [vec![argument(1)], each(&REFUSED_IOCTLS, &[REFUSE]), vec![ALLOW]].concat();
    steps.extend(when(BPF_JEQ, IOCTL[column], &by_request));
    // Process 0 is the caller. Another's limits would hold a kilobit, and could cripple the judge.
    let by_process = [vec![argument(0)], each(&[0], &[ALLOW]), vec![REFUSE]].concat();
    steps.extend(when(BPF_JEQ, PRLIMIT[column], &by_process));
    // A socket for datagrams can send to any address, even if it was made as one of a pair.
    let tied = each(&[libc::SOCK_STREAM as u32, libc::SOCK_SEQPACKET as u32], &[ALLOW]);
    let by_type =
        [&[argument(1), step(BPF_ALU | BPF_AND | BPF_K, SOCKET_TYPE)], &tied[..], &[REFUSE]];
    steps.extend(when(BPF_JEQ, SOCKETPAIR[column], &by_type.concat()));
    steps.push(ALLOW);
    steps
}

const fn step(code: u32, value: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k: value }
}

fn load(offset: usize) -> sock_filter {
    step(BPF_LD | BPF_W | BPF_ABS, offset as u32)
}

/// Takes the steps, which must end in a ruling, if the loaded word compares so with the value.
fn when(comparison: u32, value: u32, steps: &[sock_filter]) -> Vec<sock_filter> {
    let skipped = steps.len().try_into().expect("the tables are short enough for one jump");
    [&[sock_filter { jf: skipped, ..step(BPF_JMP | comparison | BPF_K, value) }], steps].concat()
}
