using System;
using System.Threading;
using System.Threading.Tasks;

namespace HuddleAI
{
    /// <summary>Learning off the main thread.</summary>
    public static class LearnerWorker
    {
        /// <summary>Runs one lane to the end on a worker. After a cancellation or an exception, the learner can go on.</summary>
        /// <param name="learner">The run.</param>
        /// <param name="simulation">A copy of the game that touches nothing of the main thread's.</param>
        /// <param name="progress">Told of each generation and each change of stage.</param>
        /// <param name="cancellation">Cancel it in <c>OnDisable</c> and wait for the task, so that no worker outlives a domain reload.</param>
        public static Task<Report> RunAsync(
            this Learner learner, ISimulation simulation, IProgress<Progress>? progress = null, CancellationToken cancellation = default)
        {
            // On a thread of its own: workers that filled the pool would starve a step that waits for the pool.
            return Task.Factory.StartNew(() =>
            {
                using var lane = learner.Lane(simulation);
                var told = (generations: -1, stage: Stage.Modelling);
                for (var done = false; !done;)
                {
                    cancellation.ThrowIfCancellationRequested();
                    done = lane.Run(Lane.UnitsBetweenGlances);
                    var now = learner.Progress;
                    if (now.Generations == told.generations && now.Stage == told.stage) continue;
                    told = (now.Generations, now.Stage);
                    progress?.Report(now);
                }
                return learner.Report();
            }, cancellation, TaskCreationOptions.LongRunning | TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);
        }
    }
}
