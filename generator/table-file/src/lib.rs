//! The file format of chomp-spy's tables and parameters.
