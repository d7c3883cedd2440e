//! A job object: a solution and every process that it starts.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::ERROR_MORE_DATA;
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SetErrorMode};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, OpenThread,
    PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ, ResumeThread,
    THREAD_SUSPEND_RESUME,
};

use super::pipes::has_code;
use super::{owned, succeeded, wait_for_any};
use crate::process::POLL_PERIOD;
use crate::process::limits::{Activity, BYTES_IN_MB, Usage};

/// Windows counts time in steps of 100 ns.
const TICKS_IN_SECOND: f64 = 1e7;
/// The memory of any further processes is not counted.
const MOST_LISTED: usize = 1024;

/// Its processes die when it is dropped, or when the judge dies.
pub struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

impl Job {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both pointers are optional, and the handle is new.
        let job = unsafe { owned(CreateJobObjectW(null(), null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second flag ends a crashed program without a dialog box.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the structure is the one that goes with the class.
        succeeded(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(Self(job))
    }

    /// The program is held until it is in the job, so that no child of it can be missed.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        // Children inherit this, and a missing DLL then ends them without a dialog box.
        // SAFETY: it takes only a number.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS) };
        // In a new group, the solution does not get the Ctrl-C that is meant for us.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open.
        succeeded(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle())
        })
        .and_then(|()| resume(child.id()))
        .inspect_err(|_| drop(child.kill()))?;
        Ok(child)
    }

    pub fn activity(&self) -> io::Result<Activity> {
        Ok(Activity { usage: self.usage(None)?, is_runnable: false })
    }

    /// The time includes that of the processes that have ended. The memory is the working sets of all
    /// members now, or one's own peak if that is greater. The leader's peak can be read after its end.
    pub fn usage(&self, leader: Option<&Child>) -> io::Result<Usage> {
        let mut peak = leader.map_or(0, |it| memory(it.as_handle()).PeakWorkingSetSize);
        let mut sum = 0;
        for member in self.members()? {
            let counters = memory(member.as_handle());
            sum += counters.WorkingSetSize;
            peak = peak.max(counters.PeakWorkingSetSize);
        }
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the structure is the one that goes with the class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut totals) }?;
        let cpu_seconds = (totals.TotalUserTime + totals.TotalKernelTime) as f64 / TICKS_IN_SECOND;
        Ok(Usage { cpu_seconds, memory_mb: sum.max(peak) as f64 / BYTES_IN_MB })
    }

    /// Begins to end every process, with the exit code 1.
    pub fn stop(&self) {
        // SAFETY: the handle is open. It has all rights, so the call has no cause to fail.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// Returns when every process has ended, and so has let go of its folder.
    pub fn kill_all(&self) -> io::Result<()> {
        loop {
            let members = self.members()?;
            // SAFETY: the handle is open.
            succeeded(unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) })?;
            let mut all_ended = true;
            for member in members {
                all_ended &= wait_for_any(&[member.as_raw_handle()], POLL_PERIOD)?;
            }
            if all_ended {
                return Ok(());
            }
        }
    }

    fn members(&self) -> io::Result<Vec<OwnedHandle>> {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MOST_LISTED] };
        // SAFETY: the structure is laid out as the one that goes with the class.
        match unsafe { self.query(JobObjectBasicProcessIdList, &mut list) } {
            Err(error) if !has_code(&error, ERROR_MORE_DATA) => return Err(error),
            _ => {}
        }
        let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        // SAFETY: the handle is new.
        let open = |&id| unsafe { owned(OpenProcess(rights, false.into(), id as u32)) }.ok();
        Ok(list.ids.iter().take(list.listed as usize).filter_map(open).collect())
    }

    /// # Safety
    /// `T` must be the structure that goes with the class.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) -> io::Result<()> {
        let (job, answer) = (self.0.as_raw_handle(), std::ptr::from_mut(answer).cast());
        // SAFETY: the pointer and the size are those of one value; the last pointer is optional.
        succeeded(unsafe {
            QueryInformationJobObject(job, class, answer, size_of::<T>() as u32, null_mut())
        })
    }
}

/// All zeros if the process cannot be asked.
fn memory(process: BorrowedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the pointer and the size are those of one value.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// `Child` does not give out the first thread, so it is looked up among all the system's threads.
fn resume(process: u32) -> io::Result<()> {
    // SAFETY: the handle is new.
    let snapshot = unsafe { owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) }?;
    let size = size_of::<THREADENTRY32>() as u32;
    let mut entry = THREADENTRY32 { dwSize: size, ..THREADENTRY32::default() };
    // SAFETY: the entry states its own size, and the thread's handle is new.
    unsafe {
        succeeded(Thread32First(snapshot.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != process {
            succeeded(Thread32Next(snapshot.as_raw_handle(), &mut entry))?;
        }
        let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, false.into(), entry.th32ThreadID))?;
        succeeded((ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}
