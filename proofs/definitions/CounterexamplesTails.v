(** * Two statements that are false for a law

    Under a law on the whole numbers with no mass on any finite set
    ([escaping_law_exists]), the distribution function of the identity is 0
    everywhere. So the union bound fails for countably many events, and without
    [regular_distribution] the claim of [dkw] fails on every sample. *)

From Symbounds Require Export DefinitionsTails Expectation.

Section Escaping.
Context (D : law nat).
Hypothesis escapes : forall n, Pr D (fun z => (n < z)%nat) = 1.

Lemma no_mass_below x : Pr D (fun z => INR z <= x) = 0.
Proof.
  destruct (INR_unbounded x) as [n large].
  apply Rle_antisym; [| apply Pr_range].
  transitivity (Pr D (fun z => ~ (n < z)%nat)).
  - apply Pr_mono. intros z ? ?%lt_INR. lra.
  - rewrite Pr_not, escapes. lra.
Qed.

Lemma union_bound_needs_finiteness :
  exists A : nat -> nat -> Prop,
    rare_events D A 0 /\ Pr D (fun z => exists n, A n z) = 1.
Proof.
  exists (fun n z => INR z <= INR n). split.
  - intros n. right. apply no_mass_below.
  - apply Rle_antisym; [apply Pr_range |]. rewrite <- (escapes O).
    apply Pr_mono. eauto using Rle_refl.
Qed.

Lemma dkw_needs_regularity {m} (s : sample nat m) :
  1 <= INR m -> 1 <= kolmogorov_distance D INR s.
Proof.
  intros size.
  assert (exists n, forall z, member z s -> (z <= n)%nat) as [n top].
  { clear size. induction s as [| k z s [n IH]]; [now exists O |].
    exists (z + n)%nat. intros x [-> | ?%IH]; lia. }
  etransitivity; [| apply le_sup with (i := INR n); boundedness].
  cbv beta. rewrite no_mass_below, <- Rle_abs. unfold frequency, mean.
  rewrite (total_ext _ (fun _ => 1)), total_const
    by auto using indicator_true, le_INR.
  right. field. lra.
Qed.
End Escaping.
