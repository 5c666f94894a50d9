<?php

// Stands in for Composer's vendor/autoload.php, over a checkout of the library.
(function (): void {
    $library = getenv('BSON_TRANSPILERS_PHP_LIBRARY');
    if (!$library) {
        return;
    }
    if (is_file("$library/vendor/autoload.php")) {
        require_once "$library/vendor/autoload.php";
        return;
    }
    spl_autoload_register(function (string $class) use ($library): void {
        $file = "$library/src/" . strtr(substr($class, strlen('MongoDB\\')), '\\', '/') . '.php';
        if (str_starts_with($class, 'MongoDB\\') && is_file($file)) {
            require $file;
        }
    });
    require_once "$library/src/functions.php";
})();
