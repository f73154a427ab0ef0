namespace Surefoot.Tests
{
    internal sealed class Dash : Mode<double>
    {
        protected override bool Move(Motor motor, ref MoverInput input, ref double secondsLeft)
        {
            if ((input.Buttons & 1) != 0) secondsLeft = 0.2;
            if (secondsLeft <= 0) return false; // The built-in modes take this step.
            secondsLeft -= motor.Info.Dt;
            motor.Move(motor.Intent(input, 20));
            return true;
        }
    }
}
