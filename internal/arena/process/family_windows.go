package process

import (
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A family is a program with its descendants: a job object, which kills its
// members when it is closed, also by the death of this process.
type family struct{ job windows.Handle }

func startFamily(cmd *exec.Cmd, _ bool) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job}
	// A group of its own keeps the console's Ctrl-C from the program.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		f.end()
		return nil, err
	}
	// Joining fails for a program that has exited already, which is no error here.
	_ = cmd.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return f, nil
}

// end kills the descendants of a program that has been waited for.
func (f *family) end() (cpu time.Duration) {
	_ = windows.CloseHandle(f.job)
	return 0
}

// split turns a command line into a program and its arguments.
func split(line string) ([]string, error) { return windows.DecomposeCommandLine(line) }

// Terminated reports whether the program died of a polite request to stop.
func (e Exit) Terminated() bool {
	return uint32(e.State.ExitCode()) == uint32(windows.STATUS_CONTROL_C_EXIT)
}
