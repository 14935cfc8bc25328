# `make compat` runs 1.0's command tests on today's command, with these changes and no others.
# Add one only for a sentence that was reworded or a wrong result that was corrected, and say which.

# These look at 1.0's object files, or want 1.0's manual to list today's options.
s/^test_the_audit_calls_nothing_in_the_kernel/skipped_&/
s/^test_the_manual_has_every_option_and_every_key/skipped_&/

# Help has grown with the options.
s/NR > 24/NR > 40/

# A trace of changes, or of a window, says what it covers. These tests are of those that do not.
s/--detail changes -o "$into" "$@"$/--detail changes "$@" | sed -E '\/"(covers|first_step|last_step)"\/d; s\/,"others":[0-9]+\/\/' >"$into"/
/^test_changes_hold_only_the_decisions/,/^}/s/same out expected/sed -E '\/"(covers|first_step|last_step)"\/d; s\/,"others":5\/\/' out | cmp - expected/
s/gives_the_same - --from +0/gives_the_same -/
s|if \[ -s "$example.shown" \]|sed '/"changes":8,/s/,"others":3//' out >plain \&\& mv plain out; &|

# A clock that restarts is compared at any two details, where 1.0 refused.
s/^test_a_clock_that_restarts_is_compared_only_at_one_detail/skipped_&/

# A report that would be too large loses detail, where 1.0 refused.
s/^test_a_report_that_is_too_large_says_how_to_narrow_it/skipped_&/
