//! Every integration test, in one binary so that there is one link.

mod duals;
mod support;

mod patches;
mod theorems;
