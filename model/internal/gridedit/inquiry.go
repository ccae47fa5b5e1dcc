package gridedit

import (
	"cellwire/model/internal/job"
	"cellwire/model/internal/ui"
)

// An inquiry finds the answer to the latest question while the keys go on. One job at a time works for it.
type inquiry[Question comparable, Answer comparable] struct {
	question Question
	// answer is zero until it has been found, and stays so if that fails.
	answer Answer
	// find is set while the question waits for its job, and running while a job is under way.
	find    func(*job.Run) (Answer, error)
	running *job.Run
	isOpen  bool
}

// ask does nothing for the question that was asked last.
func (i *inquiry[Question, Answer]) ask(host ui.Host, question Question, find func(*job.Run) (Answer, error)) {
	if i.question == question {
		return
	}
	i.drop()
	i.question, i.find, i.isOpen = question, find, true
	i.start(host)
}

// drop forgets the question, and stops the work on it.
func (i *inquiry[Question, Answer]) drop() {
	if i.running != nil {
		i.running.Cancel()
	}
	*i = inquiry[Question, Answer]{running: i.running}
}

func (i *inquiry[Question, Answer]) start(host ui.Host) {
	find := i.find
	if i.running != nil || find == nil {
		return
	}
	i.find = nil
	i.running = host.Do(job.Job{Background: true, Share: job.Eighth}, func(run *job.Run) job.Reply {
		answer, err := find(run)
		return func() {
			i.running = nil
			if isLatest := i.isOpen && i.find == nil; isLatest {
				i.isOpen = false
				if err == nil {
					i.answer = answer
				}
			}
			i.start(host)
		}
	})
}
