//! Other tools' formats: bytes in and out.
