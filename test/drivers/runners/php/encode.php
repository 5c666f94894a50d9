<?php

// Encodes the snippets whose ids it reads. Each is a file that returns its value.

require 'vendor/autoload.php';

while ($id = fgets(STDIN)) {
    $id = trim($id);
    try {
        error_reporting(E_ALL);
        $document = ['v' => (static fn () => require func_get_arg(0))("job$id.php")];
        $bytes = class_exists(MongoDB\BSON\Document::class)
            ? (string) MongoDB\BSON\Document::fromPHP($document)
            : MongoDB\BSON\fromPHP($document);
        echo "@@ $id hex ", bin2hex($bytes), "\n";
    } catch (Throwable $error) {
        echo "@@ $id error ", bin2hex($error::class . ': ' . $error->getMessage()), "\n";
    }
}
