//! One guest's steps and requests, paced so that neither a fast clock nor a flood gains anything.

use std::collections::VecDeque;

use crate::net::{Intent, Step};
use crate::rules::{Gait, Heading, Input, Player, Pos, Request, Seat};
use crate::script::rate::RateLimit;

/// Steps that may wait. Older ones are skipped, which the guest sees as a correction.
const LONGEST_BACKLOG: usize = 10;
/// A backlog this short is left alone: it smooths over the next late packet.
const USEFUL_BACKLOG: usize = 2;
/// Ticks without a step that may be made up later, if walking resumes within `STALL_TICKS`.
const MAX_CREDIT: u8 = 5;
const STALL_TICKS: u8 = 10;
/// Requests past these limits are not lost: the guest sends them again.
const MAX_REQUESTS_EACH_TICK: usize = 4;
const REQUEST_INTERVAL_MS: u64 = 50;
const REQUEST_BURST: u64 = 16;

#[derive(Debug, Default)]
pub(super) struct InputQueue {
    steps: VecDeque<Step>,
    steps_received: u32,
    credit: u8,
    /// Counts down from the last step. Standing still earns no credit.
    stall_ticks_left: u8,
    serial: u32,
    report: Option<Pos>,
    requests: Vec<(u32, u8, Request)>,
    last_request: u32,
    request_rate: RateLimit,
}

impl InputQueue {
    /// How many steps have been taken or skipped.
    pub fn steps_done(&self) -> u32 {
        self.steps_received.wrapping_sub(self.steps.len() as u32)
    }

    pub fn has_heard(&self) -> bool {
        self.serial > 0
    }

    #[inline(always)]
    pub fn receive(&mut self, intent: &Intent, takes_reports: bool, now_ms: u64) {
        if intent.serial > self.serial {
            self.serial = intent.serial;
            if takes_reports && intent.report.is_some() {
                self.report = intent.report;
            }
        }
        let mut known = self.steps_received.wrapping_sub(intent.first_step);
        let mut unread = intent.steps;
        while let Some(step) = Step::take(&mut unread) {
            if known > 0 {
                known -= 1;
                continue;
            }
            if self.steps.len() == LONGEST_BACKLOG {
                self.steps.pop_front();
            }
            self.steps.push_back(step);
            self.steps_received = self.steps_received.wrapping_add(1);
        }
        if !intent.requests.is_empty() {
            self.receive_requests(intent, now_ms);
        }
    }

    fn receive_requests(&mut self, intent: &Intent, now_ms: u64) {
        for (number, &(visit, request)) in (intent.first_request..u32::MAX).zip(&intent.requests) {
            if number <= self.last_request {
                continue;
            }
            if self.requests.len() == MAX_REQUESTS_EACH_TICK
                || !self.request_rate.allow(now_ms, REQUEST_INTERVAL_MS, REQUEST_BURST)
            {
                break;
            }
            self.requests.push((number, visit, request));
            self.last_request = number;
        }
    }

    #[inline(always)]
    pub fn gather(&mut self, seat: Seat, player: &Player, inputs: &mut Vec<Input>) {
        // A dash must be allowed before its first step or report, which may have come with it.
        if self.requests.iter().any(|entry| matches!(entry.2, Request::Ability(..))) {
            self.pass_requests(seat, inputs);
        }
        let mut gait = player.hero.gait;
        if self.credit > 0
            && self.steps.len() > USEFUL_BACKLOG
            && let Some(heading) = self.next_step(seat, &mut gait, inputs)
        {
            self.credit -= 1;
            inputs.push(Input::CatchUp(seat, heading));
        }
        match self.next_step(seat, &mut gait, inputs) {
            Some(heading) => {
                self.stall_ticks_left = STALL_TICKS;
                if !player.walking || player.facing != heading {
                    inputs.push(Input::Walk(seat, heading));
                }
            }
            None => {
                self.stall_ticks_left = self.stall_ticks_left.saturating_sub(1);
                self.credit =
                    if self.stall_ticks_left > 0 { MAX_CREDIT.min(self.credit + 1) } else { 0 };
                if player.walking {
                    inputs.push(Input::Stop(seat));
                }
            }
        }
        if let Some(pos) = self.report.take().filter(|&pos| pos != player.pos()) {
            // The ticks without a step paid for this report, and cannot be made up as well.
            self.credit = 0;
            inputs.push(Input::Report(seat, pos));
        }
        self.pass_requests(seat, inputs);
    }

    /// Takes a step from the queue, and changes `gait` to that step's.
    #[inline(always)]
    fn next_step(
        &mut self,
        seat: Seat,
        gait: &mut Gait,
        inputs: &mut Vec<Input>,
    ) -> Option<Heading> {
        let step = self.steps.pop_front()?;
        if std::mem::replace(gait, step.gait) != step.gait {
            inputs.push(Input::Gait(seat, step.gait));
        }
        Some(step.heading)
    }

    #[inline(always)]
    fn pass_requests(&mut self, seat: Seat, inputs: &mut Vec<Input>) {
        for &(number, visit, request) in &self.requests {
            inputs.push(Input::Request { seat, number, visit, request });
        }
        self.requests.clear();
    }
}
