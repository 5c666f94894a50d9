<?php

// PHP only warns of "$gt" in double quotes, and carries on with an empty string. Here a warning
// is an error, and so is a deprecation, unless it is an old library's own.
set_error_handler(function (int $level, string $message, string $file, int $line): bool {
    $isOwn = preg_match('/job\d+\.php$/', $file);
    if (!(error_reporting() & $level) || ($level & (E_DEPRECATED | E_USER_DEPRECATED) && !$isOwn)) {
        return true;
    }
    throw new ErrorException($message, 0, $level, $file, $line);
});
