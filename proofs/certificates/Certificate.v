(** * All that a certificate uses

    A certificate loads this file, and the files of the theorems that it
    cites. *)

From Symbounds Require Export RulesSettings RulesUnions RulesBasel.
From Symbounds Require Export Witness CertificateNumbers.
